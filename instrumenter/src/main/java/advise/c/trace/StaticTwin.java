package advise.c.trace;

import advise.c.syntax.CType;
import advise.c.syntax.FunctionDefinition;
import advise.c.syntax.Symbol;
import advise.c.syntax.TokenRange;
import advise.c.syntax.Tokens;
import java.util.Set;
import java.util.stream.IntStream;

/** The two static functions into which a function is split for a focus. Neither can tell that it has another name. */
enum StaticTwin {
    PLAIN("__advise_plain_", "static "),
    /** Within the original, its large frame would be set up for every plain call too. */
    TRACED("__advise_traced_", "static __attribute__((__noinline__)) ");

    /** The others are about the symbol, which stays the original's. */
    private static final Set<String> ATTRIBUTES_OF_CODE = Set.of(
            "hot",
            "cold",
            "optimize",
            "target",
            "target_clones",
            "noreturn",
            "vector_size",
            "mode",
            "ms_abi",
            "sysv_abi",
            "no_sanitize",
            "no_sanitize_address");

    private static final Set<String> INLINING = Set.of("always_inline", "noinline", "flatten");
    private static final Set<String> OWN_NAME = Set.of("__func__", "__FUNCTION__", "__PRETTY_FUNCTION__");

    private final String prefix;
    private final String specifiers;

    StaticTwin(String prefix, String specifiers) {
        this.prefix = prefix;
        this.specifiers = specifiers;
    }

    static TokenRange head(FunctionDefinition definition) {
        return new TokenRange(definition.first(), definition.body().first() - 1);
    }

    String nameFor(String function) {
        return prefix + function;
    }

    /** Turns the definition into this twin. */
    void make(FunctionDefinition definition, Edits edits) {
        makeStatic(definition, edits);
        Symbol.Function self = definition.symbol();
        IntStream.rangeClosed(definition.first(), definition.last())
                .filter(token -> OWN_NAME.contains(edits.tokens().get(token).text()))
                .forEach(token -> edits.replace(token, '"' + self.name() + '"'));
        if (self.name().equals("main") && self.type().result() instanceof CType.Int) {
            edits.replace(definition.body().last(), "; return 0; }");
        }
    }

    private void makeStatic(FunctionDefinition definition, Edits edits) {
        Tokens tokens = edits.tokens();
        int name = definition.symbol().token();
        edits.replace(name, nameFor(definition.symbol().name()));
        String dropped = "static|extern|__extension__" + (this == TRACED ? "|(__)?inline(__)?" : "");
        IntStream.range(definition.first(), name)
                .filter(token -> tokens.get(token).text().matches(dropped))
                .forEach(keyword -> edits.replace(keyword, " "));
        int start = definition.first();
        for (var attribute : tokens.attributesIn(head(definition))) {
            start = attribute.specifier().first() == start
                    ? attribute.specifier().last() + 1
                    : start;
            if (!ATTRIBUTES_OF_CODE.contains(attribute.name())
                    && !(this == PLAIN && INLINING.contains(attribute.name()))) {
                edits.remove(attribute.range());
            }
        }
        edits.wrap(new TokenRange(start, start), specifiers, "");
    }
}
