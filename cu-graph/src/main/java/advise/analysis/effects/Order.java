package advise.analysis.effects;

/** Something that code does beside reading and writing, so that it matters when and on which thread it runs. */
public record Order(Kind kind, Spot spot) {
    /** What it does. */
    public enum Kind {
        IO,
        HIDDEN_STATE,
        /** Changes state of the library on which any other code may depend. */
        SETTING,
        NO_RETURN,
        /** Comes back by {@code longjmp}, or goes there. */
        JUMP,
        UNKNOWN,
        SETS_ERRNO,
        /** Touches volatile, atomic or thread-local data. */
        SPECIAL_MEMORY,
        STACK_ALLOCATION
    }
}
