package advise.findings;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * Code that can run as tasks, all independent of each other.
 *
 * @param loop the loop whose iterations each start the one member, if the group is of that kind
 * @param joinBefore where all must have ended; without it, right after the last member or after the loop
 * @param followers in a loop, the code that uses what a task made, and so must wait for that task
 * @param privateData what each task needs its own copy of
 * @param guarded what the tasks may update only one at a time
 * @param cutoffDepth for recursion, the depth from which calls should stay sequential
 */
public record TaskGroup(
        Kind kind,
        String function,
        List<Span> members,
        Optional<Location> loop,
        Optional<Location> joinBefore,
        List<Span> followers,
        List<String> privateData,
        List<String> guarded,
        OptionalInt cutoffDepth,
        Gain gain,
        Evidence evidence,
        TaskLayout layout) {

    /** Instances of one computation on different data, or different computations. */
    public enum Kind {
        SPMD,
        MPMD
    }

    public TaskGroup with(Gain other) {
        return new TaskGroup(
                kind,
                function,
                members,
                loop,
                joinBefore,
                followers,
                privateData,
                guarded,
                cutoffDepth,
                other,
                evidence,
                layout);
    }

    public TaskGroup with(Evidence other) {
        return new TaskGroup(
                kind,
                function,
                members,
                loop,
                joinBefore,
                followers,
                privateData,
                guarded,
                cutoffDepth,
                gain,
                other,
                layout);
    }
}
