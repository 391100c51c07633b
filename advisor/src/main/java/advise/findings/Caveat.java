package advise.findings;

/** Something to know before following advice. The subject is the data or the function concerned. */
public record Caveat(Kind kind, String subject) {
    /** What may differ, or what the runs did not try. */
    public enum Kind {
        ROUNDING,
        /** The extreme of floating values depends on their order if there are NaNs or zeros of both signs. */
        UNORDERED_VALUES,
        /** A reduction with {@code &&} or {@code ||} evaluates operands that the sequential loop skips. */
        SHORT_CIRCUIT,
        /** An assignment that would block the loop never ran. */
        ASSIGNMENT_NOT_RUN,
        /** A call that may block the loop never ran. */
        CALL_NOT_RUN,
        VOLATILE
    }
}
