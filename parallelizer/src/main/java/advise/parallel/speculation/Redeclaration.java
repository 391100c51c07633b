package advise.parallel.speculation;

import advise.c.syntax.CType;
import advise.c.syntax.Statement;
import advise.c.syntax.Symbol;
import advise.c.syntax.TokenRange;
import advise.source.Nodes;
import java.util.List;

/** Declares a variable of one function again in another, in the user's own words, so that it follows their typedefs and macros. */
record Redeclaration(Original host, Expansions expansions) {
    /** Without initializer and semicolon; {@code pointer} makes it a pointer to the variable's type. */
    String of(Symbol.Variable variable, boolean pointer) {
        var out = new Reprint(host, expansions::add);
        List<TokenRange> parts = variable.isParameter() ? List.of(parameter(variable)) : local(variable);
        parts.forEach(part -> strip(part, out));
        int name = variable.token();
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
        return String.join(" ", parts.stream().map(part -> out.text(() -> part)).toList());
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

    private TokenRange parameter(Symbol.Variable variable) {
        int open = host.function().symbol().token() + 1;
        int close = text(open).equals("(") ? closing(open) : open;
        if (close + 1 != host.function().body().first()) {
            throw host.cannotCopy(host.function(), "the parameters of a head without a plain prototype");
        }
        int first = open + 1;
        int token = first;
        while (token < close && !(text(token).equals(",") && token > variable.token())) {
            first = text(token).equals(",") ? token + 1 : first;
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
