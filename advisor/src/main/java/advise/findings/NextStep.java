package advise.findings;

import java.util.List;

/**
 * Something that the user can do about a loop. A change by hand is a lead, not a promise: the changed program has to be
 * profiled again.
 *
 * @param subject the data or the function at the place, or empty
 * @param names all data or functions that the step is for, unless the kind says otherwise
 */
public record NextStep(Kind kind, String subject, Location place, List<String> names) {
    public static NextStep at(Kind kind, String subject, Location place) {
        return new NextStep(kind, subject, place, List.of());
    }

    /** What to do. */
    public enum Kind {
        /** The names are the options that {@code advise parallelize} needs for it. */
        PARALLELIZE,
        SPECULATE,
        /** The place is a loop around this one that gains more. */
        PREFER_OUTER,
        /** The place is a parallel loop within this one. */
        PREFER_INNER,
        /** It is parallel, but too short to pay. */
        LEAVE,
        /** The place is the inner loop. */
        INTERCHANGE,
        /** The place starts the part that is parallel by itself; the names are what passes between the parts. */
        SPLIT,
        /** The names are the annotations as they are written; the place is that of the first. */
        ANNOTATE,
        PRIVATIZE,
        READ_FROM_COPY,
        /** The name is the function that takes its state as an argument. */
        USE_REENTRANT,
        MOVE_CALL,
        REMOVE_EXIT,
        COUNT_FIRST,
        /** A true dependence that no rewriting of the loop is known to remove. */
        BREAK_RECURRENCE,
        TRACE_CALLEE,
        TRACE_ALL,
        FOCUS_HERE,
        TRAIN_LOOP,
        TRAIN_LINES
    }
}
