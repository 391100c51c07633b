package advise.annotate;

import advise.c.syntax.FunctionDefinition;
import advise.c.syntax.Statement;
import advise.c.syntax.Tokens;
import advise.findings.Suggestion;
import advise.source.Code;
import advise.source.Excerpt;
import advise.source.TextEdit;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the declarator after which an annotation on a function goes: its first prototype, so that callers see it. */
final class Declarators {
    private Declarators() {}

    static TextEdit annotate(Code code, Suggestion suggestion, String text) throws Unwritable {
        FunctionDefinition definition = code.functionAt(suggestion.place())
                .orElseThrow(() -> new Unwritable("its function comes out of a macro or follows a #line"));
        String operand = text.replaceAll("^\\w+\\(?|\\)$", "");
        Optional<Excerpt> name = code.word(definition.symbol().token());
        Stream<Excerpt> prototypes = code.syntax().declarations().stream()
                .flatMap(declaration -> declaration.declarators().stream())
                .filter(declarator -> declarator.symbol().equals(definition.symbol()))
                .map(Statement.Declarator::last)
                .flatMap(last -> code.origin(last).filter(end -> code.isWritten(last + 1)).stream())
                // Other files that include the header must know the destructor too.
                .filter(end -> operand.isEmpty()
                        || end.file().words().mentions(operand)
                        || name.map(Excerpt::file).equals(Optional.of(end.file())));
        int closing = closing(code.syntax().tokens(), definition);
        return Stream.concat(prototypes, code.word(closing).filter(end -> code.isWritten(closing)).stream())
                .findFirst()
                .orElseThrow(() -> new Unwritable("its declarator comes out of a macro"))
                .after(" " + text);
    }

    /** In an old-style definition, declarations follow the declarator. */
    private static int closing(Tokens tokens, FunctionDefinition definition) {
        int beforeBody = definition.body().first() - 1;
        return tokens.get(beforeBody).text().equals(";")
                ? IntStream.range(definition.symbol().token(), beforeBody)
                        .filter(token -> tokens.get(token).text().equals(")"))
                        .findFirst()
                        .orElse(beforeBody)
                : beforeBody;
    }
}
