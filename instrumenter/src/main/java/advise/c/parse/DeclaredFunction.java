package advise.c.parse;

import advise.c.syntax.CType;
import advise.c.syntax.Symbol;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** A function, as its declarations so far describe it. */
final class DeclaredFunction extends DeclaredEntity implements Symbol.Function {
    private static final Set<String> RETURNING_TWICE = Set.of("setjmp", "sigsetjmp", "savectx", "vfork", "getcontext");

    private final boolean gnuInlineDialect;
    private final List<CType.Function> overloads = new ArrayList<>();
    private CType.Function type;
    private boolean noReturn;
    private boolean alwaysPlainInline = true;
    private boolean everPlainInline;
    private boolean definedInline;

    DeclaredFunction(String name, int token, Linkage linkage, CType.Function type, Dialect dialect) {
        super(name, token, linkage);
        this.type = type;
        gnuInlineDialect = dialect.has(Dialect.Trait.GNU_INLINE);
    }

    @Override
    Symbol.Entity symbol() {
        return this;
    }

    @Override
    void refine(CType declared) {
        if (declared instanceof CType.Function function) {
            overloads.add(function);
            if (function.prototyped() || !type.prototyped()) {
                type = function;
            }
        }
    }

    /** The types of all its declarations, which differ under clang's {@code overloadable} attribute. */
    List<CType.Function> overloads() {
        return overloads;
    }

    void noteFileScopeDeclaration(Specifiers specifiers, boolean definition) {
        boolean plainInline = specifiers.has("inline") && !specifiers.has("extern");
        alwaysPlainInline &= plainInline;
        everPlainInline |= plainInline;
        if (definition) {
            definedInline = specifiers.has("inline");
        }
    }

    void markNoReturn() {
        noReturn = true;
    }

    @Override
    public CType.Function type() {
        return type;
    }

    @Override
    public boolean isInlineOnly() {
        boolean gnuRules = gnuInlineDialect || hasAttribute("gnu_inline");
        return definedInline && linkage() == Linkage.EXTERNAL && (gnuRules ? !everPlainInline : alwaysPlainInline);
    }

    @Override
    public boolean isNoReturn() {
        return noReturn
                || hasAttribute("noreturn")
                || hasAttribute("_Noreturn")
                || (linkage() == Linkage.EXTERNAL && !isDefined() && Builtins.neverReturns(name()));
    }

    @Override
    public boolean returnsTwice() {
        String plain = Builtins.withoutPrefix(name());
        int underscores = plain.startsWith("__") ? 2 : plain.startsWith("_") ? 1 : 0;
        return hasAttribute("returns_twice")
                || (linkage() == Linkage.EXTERNAL && RETURNING_TWICE.contains(plain.substring(underscores)));
    }
}
