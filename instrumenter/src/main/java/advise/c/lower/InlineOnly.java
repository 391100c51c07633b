package advise.c.lower;

import advise.c.syntax.Symbol;

/**
 * What becomes of a definition that serves only for inlining. Many a program has no other, and links only because the
 * compiler does inline it, which with hooks it would not.
 */
public enum InlineOnly {
    /** The definition is of another kind, or nothing uses it. */
    UNCHANGED,
    ALWAYS_INLINED,
    /** It cannot be inlined at every use, so it becomes a weak definition, which yields to the program's own. */
    WEAK;

    static InlineOnly of(Symbol.Function function, Uses uses) {
        if (!function.isInlineOnly()
                || function.hasAttribute("always_inline")
                || !uses.kept().contains(function)) {
            return UNCHANGED;
        }
        boolean inlinable = !function.type().variadic()
                && !function.hasAttribute("noinline")
                && !uses.isAddressed(function)
                && !uses.resistsInlining(function);
        return inlinable ? ALWAYS_INLINED : WEAK;
    }
}
