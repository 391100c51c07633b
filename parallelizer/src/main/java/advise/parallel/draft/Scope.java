package advise.parallel.draft;

import static java.util.stream.Collectors.joining;

import advise.c.syntax.CType;
import advise.c.syntax.FunctionDefinition;
import advise.c.syntax.Node;
import advise.c.syntax.Statement;
import advise.c.syntax.Symbol;
import advise.c.syntax.Token;
import advise.c.syntax.TokenRange;
import advise.c.syntax.Tokens;
import advise.model.Variable;
import advise.profile.Ref;
import advise.source.Code;
import advise.source.Nodes;
import advise.source.Project;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The variables that are visible in a loop, and how to declare others of their types. */
public record Scope(Code code, FunctionDefinition function, Statement.Loop loop) {
    private static final Set<String> STORAGE =
            Set.of("static", "extern", "register", "auto", "_Thread_local", "__thread");

    /** What a name means in the loop's header. */
    public Optional<Symbol.Variable> lookup(String name) {
        Stream<Symbol> innermostLast = Stream.of(
                        declared(
                                code.syntax().declarations().stream().filter(outer -> outer.last() < function.first())),
                        function.parameters().stream().map(Symbol.class::cast),
                        declared(Nodes.visibleIn(loop, function)))
                .flatMap(symbols -> symbols);
        return innermostLast
                .filter(symbol -> Tokens.readable(symbol.name()).equals(name))
                .reduce((outer, inner) -> inner)
                .filter(Symbol.Variable.class::isInstance)
                .map(Symbol.Variable.class::cast);
    }

    /** The variable of the model, if the loop can name it. */
    public Optional<Symbol.Variable> lookup(Ref variable, Project project) {
        Variable wanted = project.program().variable(variable);
        return lookup(wanted.name())
                .filter(found -> found.linkage() == Symbol.Linkage.EXTERNAL
                        ? wanted.storage() == Variable.Storage.EXTERNAL
                                || wanted.storage() == Variable.Storage.THREAD_LOCAL
                        : variable.unit() == code.number()
                                && code.locate(found.token()).equals(project.locate(variable.unit(), wanted.place())));
    }

    public Optional<Statement.Declarator> declarator(Symbol.Variable variable) {
        return declarations()
                .flatMap(declaration -> declaration.declarators().stream())
                .filter(declarator -> declarator.symbol().equals(variable))
                .reduce((earlier, later) -> later);
    }

    public Optional<Statement.Declaration> declaration(Symbol.Variable variable) {
        return declarations()
                .filter(found -> found.range().contains(variable.token()))
                .findFirst();
    }

    /** Declares {@code name} with the type of an expression, which is written as {@code text}. */
    public String declare(Optional<Symbol.Variable> variable, String text, CType type, String name) {
        if (type instanceof CType.Pointer) {
            return declarePointer(variable, text, name);
        }
        return variable.flatMap(this::writtenType).orElse("__typeof__(" + text + ")") + " " + name;
    }

    /** Declares {@code name} as a pointer to the elements of an array, or to what a pointer points to. */
    public String declarePointer(Optional<Symbol.Variable> variable, String text, String name) {
        Optional<String> written = variable.filter(
                        known -> !(((CType.Pointer) known.type().decayed()).target() instanceof CType.Array))
                .flatMap(known -> writtenType(known)
                        .map(type -> isFollowedByBracket(known) ? type + (type.endsWith("*") ? "*" : " *") : type));
        return written.map(type -> type + (type.endsWith("*") ? "" : " ")).orElse("__typeof__(*" + text + ") *") + name;
    }

    private boolean isFollowedByBracket(Symbol.Variable variable) {
        return code.syntax().tokens().get(variable.token() + 1).text().equals("[");
    }

    /** The words and stars before its name, which may be macros and so follow another build. */
    private Optional<String> writtenType(Symbol.Variable variable) {
        Tokens tokens = code.syntax().tokens();
        int first = variable.token();
        while (first > 0
                && (tokens.get(first - 1).kind() == Token.Kind.WORD
                        || tokens.get(first - 1).text().equals("*"))) {
            first--;
        }
        List<TokenRange> ranges = new ArrayList<>(List.of(new TokenRange(first, variable.token() - 1)));
        Optional<Statement.Declaration> declaration = declaration(variable);
        if (declaration.isPresent() && tokens.get(first - 1).text().equals(",")) {
            ranges.add(
                    0,
                    new TokenRange(
                            declaration.get().first(),
                            declaration.get().declarators().get(0).first() - 1));
        } else if (declaration.map(Node::first).orElse(variable.isParameter() && first < variable.token() ? first : -1)
                != first) {
            return Optional.empty();
        }
        List<Optional<String>> parts = ranges.stream()
                .filter(range -> range.first() <= range.last())
                .map(this::withoutStorage)
                .toList();
        return Optional.of(parts)
                .filter(all -> all.stream().allMatch(Optional::isPresent))
                .map(all -> all.stream().flatMap(Optional::stream).collect(joining(" ")))
                .map(type -> type.replaceAll("(\\s*\\b(const|(__)?restrict(__)?))+$", "")
                        .replaceAll("(\\w)\\*", "$1 *")
                        .strip())
                .map(type ->
                        type.contains("*") || isFollowedByBracket(variable) ? type : type.replaceFirst("^const ", ""))
                .filter(type -> type.matches("\\w[\\w *]*") && !type.matches("(un)?signed const|const"));
    }

    private Optional<String> withoutStorage(TokenRange range) {
        boolean hidden = IntStream.rangeClosed(range.first(), range.last())
                .anyMatch(token -> !code.isWritten(token)
                        && (STORAGE.contains(code.syntax().tokens().get(token).text())
                                || code.syntax().tokens().get(token).text().matches("\\W+|const|.*restrict.*")));
        return code.excerpt(range)
                .filter(text -> !hidden)
                .map(text -> Arrays.stream(text.oneLine().split(" "))
                        .filter(word -> !STORAGE.contains(word))
                        .collect(joining(" ")));
    }

    private Stream<Statement.Declaration> declarations() {
        return Stream.concat(code.syntax().declarations().stream(), Nodes.visibleIn(loop, function));
    }

    private static Stream<Symbol> declared(Stream<Statement.Declaration> declarations) {
        return declarations
                .flatMap(declaration -> declaration.declarators().stream())
                .map(Statement.Declarator::symbol);
    }
}
