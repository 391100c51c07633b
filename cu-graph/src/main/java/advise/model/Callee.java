package advise.model;

/**
 * What a call reaches.
 *
 * @param name the function's name, the pointer as written, or a few words such as {@code inline assembly}
 * @param region the function's region for {@link Kind#TRACED}, else {@link Unit#NONE}
 */
public record Callee(Kind kind, String name, int region) {

    /** What the unit knows of the function. */
    public enum Kind {
        /** Defined and traced in this unit. */
        TRACED,
        /** Has a row in the library table, whose effects the call site traces. */
        LIBRARY,
        /** Defined elsewhere: traced if another unit of the same run traces a function of that name. */
        EXTERNAL,
        /** Reached through a pointer. */
        INDIRECT,
        /** Known to be untraced: assembly, an OpenMP construct, a function of this unit that was left alone. */
        OPAQUE
    }
}
