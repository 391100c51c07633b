package advise.findings;

import java.util.List;
import java.util.Optional;

/**
 * A pipeline whose stages follow each other in the source, for whoever writes it. One thread can then take an iteration
 * through them all. Stages count from 0.
 *
 * @param variables the scalars that each thread needs its own of, beyond the advice
 * @param advice the roles of the data in memory that is private to an iteration
 * @param obstacle why it cannot be written all the same
 */
public record Staging(List<Placement> placements, List<Owned> variables, Advice advice, Optional<String> obstacle) {
    /**
     * Where a piece of the loop runs.
     *
     * @param statement the start of the statement, condition, clause or inner loop
     * @param call the place of a call that may run before the rest of its statement
     * @param rotated whether it ends the iteration in the source, and runs when the next one starts
     * @param last whether no iteration follows one that runs it
     */
    public record Placement(Location statement, Optional<Location> call, int stage, boolean rotated, boolean last) {}

    /**
     * A scalar.
     *
     * @param stage for {@code HANDED}, the one stage that assigns it
     */
    public record Owned(String name, Location declared, Flow flow, int stage) {}

    /** Where a scalar's value goes when its iteration ends. */
    public enum Flow {
        NOWHERE,
        /** To the next iteration, and in the end out of the loop. */
        HANDED,
        /** Out of the loop, from its last whole iteration. */
        LAST,
        /** To the same thread's next {@code getline}, as its buffer or the size of that. */
        LINE
    }
}
