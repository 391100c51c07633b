package advise.findings;

/**
 * A reason why a loop is not known to be parallel.
 *
 * @param subject the data, the function or the kind of jump; empty where the kind says all
 * @param from the access that ran first; for a blocker that is no dependence, its one place
 * @param distance of a dependence, the fewest iterations between its ends; 0 within one iteration or call
 */
public record Blocker(Kind kind, String subject, Location from, Location to, long distance) {
    /** The subject of an early exit that no statement of the loop shows: an exception left it in some run. */
    public static final String EXCEPTION = "an exception";

    public static Blocker at(Kind kind, String subject, Location place) {
        return new Blocker(kind, subject, place, place, 0);
    }

    /** What stands in the way, in the order in which blockers are listed. */
    public enum Kind {
        EARLY_EXIT,
        SIDE_ENTRY,
        IO,
        HIDDEN_STATE,
        /** A call that ends the program, or that leaves or reenters a function by a jump. */
        NO_RETURN,
        RAW,
        WAR,
        WAW,
        NOT_COUNTED,
        ERRNO,
        /** Stack memory from the loop is used after it. */
        STACK_ALLOCATION,
        UNKNOWN_CALL,
        /** Data would have to be private, and reads after the loop may have gone unseen. */
        UNSEEN_READS,
        /** Volatile or atomic data, in a process with other threads. */
        OTHER_THREADS,
        RAN_UNTRACED,
        /** The runs traced only other loops. */
        OUT_OF_FOCUS,
        OPENMP,
        ONE_ITERATION,
        /** The loop was compiled more than once, and its copies need different clauses. */
        COPIES_DIFFER,
        /** Only for tasks: another thread would see other data. */
        THREAD_LOCAL,
        /** Only for tasks: recursive calls write a node that lies outside their own parts of a linked structure. */
        SHARED_NODE;

        /** Whether it shows that the loop is sequential. The others only leave the question open. */
        public boolean conclusive() {
            return compareTo(UNKNOWN_CALL) < 0;
        }

        public boolean isDependence() {
            return this == RAW || this == WAR || this == WAW;
        }
    }
}
