package advise.parallel.speculation;

import advise.c.syntax.CType;
import advise.c.syntax.Statement;
import advise.c.syntax.Symbol;
import advise.c.syntax.TokenRange;
import advise.source.Nodes;
import java.util.List;
import java.util.stream.IntStream;

/** Declares a variable of one function again in another, in the user's own words, so that it follows their typedefs and macros. */
record Redeclaration(Original host, Expansions expansions) {
    /** Without initializer and semicolon; {@code pointer} makes it a pointer to the variable's type. */
    String of(Symbol.Variable variable, boolean pointer) {
        var out = new Reprint(host, expansions::add);
        List<TokenRange> parts = variable.isParameter() ? parameter(variable) : local(variable);
        parts.forEach(part -> strip(part, out));
        TokenRange declarator = parts.get(parts.size() - 1);
        int name = declarator.contains(variable.token()) ? variable.token() : find(declarator, variable);
        if (variable.isParameter() && variable.type() instanceof CType.Pointer && isBare(declarator, name)) {
            // A typedef may name an array, which a parameter has as a pointer.
            out.replace(name, "");
            return "ADVISE_PLAIN(*(" + print(parts, out) + " *)0) " + (pointer ? "*" : "") + variable.name();
        }
        String stars = pointer ? "*" : "";
        if (variable.isParameter() && text(name + 1).matches("[\\[(]")) {
            stars += "*";
            out.drop(name + 1, text(name + 1).equals("[") ? closing(name + 1) : name);
        } else if (text(name + 2).equals("]")
                && variable.type() instanceof CType.Array array
                && array.length().isPresent()) {
            out.before(name + 2, Long.toString(array.length().getAsLong()));
        }
        boolean binds = !stars.isEmpty() && text(name + 1).matches("[\\[(]");
        out.before(name, (binds ? "(" : "") + stars);
        out.after(name, binds ? ")" : "");
        return print(parts, out);
    }

    private static String print(List<TokenRange> parts, Reprint out) {
        return String.join(" ", parts.stream().map(part -> out.text(() -> part)).toList())
                .strip();
    }

    private boolean isBare(TokenRange declarator, int name) {
        return name == declarator.last() && !host.tokens().spelling(declarator).contains("*");
    }

    private int find(TokenRange part, Symbol.Variable variable) {
        return IntStream.rangeClosed(part.first(), part.last())
                .filter(token -> text(token).equals(variable.name()))
                .max()
                .orElse(-1);
    }

    private void strip(TokenRange part, Reprint out) {
        for (int token = part.first(); token <= part.last(); token++) {
            if (text(token).matches("static|extern|register|auto")) {
                out.replace(token, "");
            } else if (text(token).matches(".*typeof.*|__auto_type|sizeof")) {
                throw host.cannotCopy(() -> part, "a variable whose type depends on another's");
            }
        }
        host.tokens().attributesIn(part).stream()
                .filter(attribute -> attribute.name().equals("cleanup"))
                .forEach(attribute -> out.drop(
                        attribute.specifier().first(), attribute.specifier().last()));
    }

    /** The specifiers, then the declarator. */
    private List<TokenRange> local(Symbol.Variable variable) {
        Statement.Declaration declaration = Nodes.all(host.function(), Statement.Declaration.class)
                .filter(found -> found.declarators().stream()
                        .anyMatch(one -> one.symbol().token() == variable.token()
                                && one.range().contains(variable.token())))
                .findFirst()
                .orElseThrow(() ->
                        host.cannotCopy(host.function(), "a local declaration of the external " + variable.name()));
        Statement.Declarator declarator = declaration.declarators().stream()
                .filter(found -> found.symbol().equals(variable))
                .findFirst()
                .orElseThrow();
        int last = declarator
                .initializer()
                .map(value -> beforeInitializer(value.first()))
                .orElse(declarator.last());
        return List.of(
                new TokenRange(
                        declaration.first(), declaration.declarators().get(0).first() - 1),
                new TokenRange(declarator.first(), last));
    }

    private int beforeInitializer(int token) {
        return text(token).equals("=") ? token - 1 : beforeInitializer(token - 1);
    }

    private List<TokenRange> parameter(Symbol.Variable variable) {
        int open = host.function().symbol().token() + 1;
        int close = text(open).equals("(") ? closing(open) : open;
        int body = host.function().body().first();
        if (close + 1 == body && variable.token() > open) {
            TokenRange own = around(variable.token(), new TokenRange(open + 1, close - 1), ",");
            if (own.first() < variable.token()) {
                return List.of(own);
            }
        }
        var old = new TokenRange(close + 1, body - 1);
        int name = find(old, variable);
        if (name < 0 || !text(old.last()).equals(";")) {
            throw host.cannotCopy(host.function(), "a parameter that is declared as " + variable.name() + " is");
        }
        TokenRange declaration = around(name, old, ";");
        int first = declaration.first();
        while (!text(first).matches("[*(]") && !isParameter(text(first))) {
            first++;
        }
        return List.of(
                new TokenRange(declaration.first(), first - 1),
                around(name, new TokenRange(first, declaration.last()), ","));
    }

    private boolean isParameter(String word) {
        return host.function().parameters().stream().map(Symbol::name).anyMatch(word::equals);
    }

    /** The item of a list that holds a token. */
    private TokenRange around(int inner, TokenRange list, String separator) {
        int first = list.first();
        int token = first;
        while (token <= list.last() && !(text(token).equals(separator) && token > inner)) {
            first = text(token).equals(separator) ? token + 1 : first;
            token = (text(token).matches("[\\[(]") ? closing(token) : token) + 1;
        }
        return new TokenRange(first, token - 1);
    }

    private int closing(int open) {
        int token = open + 1;
        while (!text(token).matches("[])]")) {
            token = (text(token).matches("[\\[(]") ? closing(token) : token) + 1;
        }
        return token;
    }

    private String text(int token) {
        return host.tokens().get(token).text();
    }
}
