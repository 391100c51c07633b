package advise.parallel.tasks;

import advise.c.syntax.CType;
import advise.c.syntax.Expression;
import advise.c.syntax.Initializer;
import advise.c.syntax.Statement;
import advise.c.syntax.Symbol;
import advise.c.syntax.TokenRange;
import advise.c.syntax.Tokens;
import advise.parallel.Declined;
import advise.source.Code;
import advise.source.Excerpt;
import advise.source.TextEdit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Moves declarations in front of the tasks, where they outlive the blocks that the directives need. An initializer stays
 * where it was, as an assignment.
 */
record Declarations(Host host, Draft draft) {
    /** Returns the declaration to put in front of the token {@code front}. */
    String split(Statement.Declaration declaration, int front) {
        require(declaration, front);
        Excerpt whole = host.text(List.of(declaration));
        List<TextEdit> cuts = new ArrayList<>();
        List<String> assignments = new ArrayList<>();
        for (Statement.Declarator declarator : declaration.declarators()) {
            assigned(declarator).ifPresent(value -> {
                Excerpt text = host.text(value);
                Excerpt declared = host.text(() -> new TokenRange(declarator.first(), value.first() - 2));
                cuts.add(new Excerpt(text.file(), declared.end(), text.end()).replace(""));
                assignments.add(declarator.symbol().name() + " = " + draft.text(text) + ";");
                constant(declaration, declarator)
                        .filter(cut -> !cuts.contains(cut))
                        .ifPresent(cuts::add);
            });
        }
        String bare = whole.text(cuts);
        String joined = String.join(" ", assignments);
        draft.replace(whole, assignments.size() == 1 ? joined : ("{ " + joined).strip() + " }");
        return bare;
    }

    private static Optional<Initializer> assigned(Statement.Declarator declarator) {
        return declarator.initializer().filter(value -> isAutomatic(declarator));
    }

    private static boolean isAutomatic(Statement.Declarator declarator) {
        return declarator.symbol() instanceof Symbol.Variable variable
                && variable.storage() == Symbol.Storage.AUTOMATIC;
    }

    private void require(Statement.Declaration declaration, int front) {
        Tokens tokens = host.code().syntax().tokens();
        boolean plain = !declaration.declarators().isEmpty()
                && tokens.attributesIn(declaration.range()).isEmpty()
                && !tokens.spelling(declaration.range()).matches("(?s).*(typeof|__auto_type).*");
        for (Statement.Declarator declarator : declaration.declarators()) {
            plain &= declarator.symbol() instanceof Symbol.Variable variable
                    && !variable.type().isVariablyModified()
                    && assigned(declarator).stream()
                            .allMatch(value -> value instanceof Expression && isAssignable(variable.type()))
                    && IntStream.range(front, declarator.first())
                            .noneMatch(token -> isOrdinary(variable.name(), token, tokens));
        }
        if (!plain) {
            throw immovable(declaration);
        }
    }

    /** Whether the token is this name, and neither a tag nor a member. The moved declaration would hide what it means. */
    private static boolean isOrdinary(String name, int token, Tokens tokens) {
        return tokens.get(token).text().equals(name)
                && !tokens.get(token - 1).text().matches("struct|union|enum|\\.|->");
    }

    private static boolean isAssignable(CType type) {
        return type instanceof CType.Struct struct ? !hasConstant(struct) : !(type instanceof CType.Array);
    }

    private static boolean hasConstant(CType type) {
        return type instanceof CType.Array array
                ? hasConstant(array.element())
                : type instanceof CType.Struct struct
                        && struct.definition().fields().stream()
                                .anyMatch(field -> field.type().qualifiers().isConst() || hasConstant(field.type()));
    }

    /** The cut of the {@code const} that would forbid the assignment. */
    private Optional<TextEdit> constant(Statement.Declaration declaration, Statement.Declarator declarator) {
        if (!((Symbol.Variable) declarator.symbol()).type().qualifiers().isConst()) {
            return Optional.empty();
        }
        int name = declarator.symbol().token();
        boolean specified = declaration.declarators().stream()
                .allMatch(one -> one.first() == one.symbol().token());
        int end = specified ? declaration.declarators().get(0).first() : name;
        Code code = host.code();
        return Optional.of(IntStream.range(specified ? declaration.first() : name - 1, end)
                .filter(token -> code.isWritten(token)
                        && code.syntax().tokens().get(token).text().equals("const"))
                .mapToObj(token -> code.word(token).orElseThrow())
                .map(word -> new Excerpt(
                                word.file(),
                                word.start(),
                                word.end() + (word.file().text().charAt(word.end()) == ' ' ? 1 : 0))
                        .replace(""))
                .findFirst()
                .orElseThrow(() -> immovable(declaration)));
    }

    private Declined immovable(Statement.Declaration declaration) {
        return new Declined(
                "the declaration at line " + host.line(declaration) + " stands among the tasks and cannot be moved",
                "Declare it before the first task.");
    }
}
