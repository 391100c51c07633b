package advise.profile;

/**
 * How an access relates to the code before and after one loop in whose extent it ran.
 *
 * @param exposed whether it read a value that was not written during that instance of the loop
 * @param liveOut whether a value that it wrote was read after the instance
 */
public record Usage(boolean exposed, LiveOut liveOut) {

    /** Which iterations' values were read afterwards; each constant includes those before it. */
    public enum LiveOut {
        NONE,
        LAST_ITERATION,
        /** Also stands for a last iteration when the loop had ended once more before the read. */
        ANY_ITERATION
    }

    Usage merge(Usage other) {
        return new Usage(exposed || other.exposed, liveOut.compareTo(other.liveOut) >= 0 ? liveOut : other.liveOut);
    }
}
