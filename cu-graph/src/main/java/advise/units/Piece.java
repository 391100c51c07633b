package advise.units;

import advise.model.Expr;
import advise.model.Place;
import java.util.List;
import java.util.Set;

/**
 * The smallest part of a region that a dependence can be pinned on.
 *
 * @param id its position in the region; each piece comes after all that can run before it in an instance or iteration
 * @param index of the call or the inner loop in the unit, else {@link Unit#NONE}
 * @param statement that it is part of, or {@link Unit#NONE} for the head and for a loop
 * @param block that holds it; an inner loop goes by its header
 * @param runs how often it ran
 * @param work of all those runs, with all that it called
 * @param reads the variables outside memory whose earlier values it may use
 * @param writes those that it may assign
 * @param guards the operands of {@code &&}, {@code ||} and {@code ?:} in which a call stands
 */
public record Piece(
        int id,
        Kind kind,
        int index,
        int statement,
        int block,
        Place start,
        Place end,
        long runs,
        double work,
        Set<Integer> reads,
        Set<Integer> writes,
        List<Expr> guards) {

    /** What the code is. */
    public enum Kind {
        /** No code: the decision that the region, or another iteration of it, runs. Always the first piece. */
        HEAD,
        /** An assignment, a test or a return, with its library calls but without its other calls. */
        STEP,
        /** A call that is not the library's, with its arguments. */
        CALL,
        LOOP
    }

    public double workPerRun() {
        return work / Math.max(1, runs);
    }
}
