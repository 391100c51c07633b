package advise.units;

import advise.profile.Dependence;

/**
 * One piece must come before another.
 *
 * @param distance the fewest iterations between them; 0 within one iteration or one call
 */
public record Edge(int from, int to, long distance, Cause cause) {
    public boolean carried() {
        return distance > 0;
    }

    /** Why the order matters. */
    public sealed interface Cause {}

    /** A profiled dependence, whose ends may lie in callees. */
    public record Memory(Dependence dependence) implements Cause {}

    /** A variable outside memory. WAR is no kind here: a copy of the value always removes it. */
    public record Scalar(Dependence.Kind kind, int variable) implements Cause {}

    /** The later piece uses the result of a call in its own statement. */
    public record Result() implements Cause {}

    /** The earlier piece decides whether the later one runs. */
    public record Control() implements Cause {}

    /** Something that the trace of memory does not show. */
    public record Unseen(SideEffect effect) implements Cause {}
}
