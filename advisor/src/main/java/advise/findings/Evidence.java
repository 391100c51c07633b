package advise.findings;

import java.util.List;

/**
 * How far a verdict can be trusted beyond the recorded runs.
 *
 * @param doubts what is unproven; none unless the level is {@code OBSERVED}, and none for a verdict that offers nothing
 * @param guards tests that remove all the doubts when they hold; none unless they do remove all
 * @param premises the values of macros on which the proof, or the guards, rest
 */
public record Evidence(Level level, List<Doubt> doubts, List<Guard> guards, List<Premise> premises) {
    /** For a verdict that no proof was tried on. */
    public static final Evidence OBSERVED = new Evidence(Level.OBSERVED, List.of(), List.of(), List.of());

    /** Each is weaker than the one before. */
    public enum Level {
        /** Holds for every input. */
        PROVEN,
        /** Holds for every input if the program's annotations do. */
        ANNOTATED,
        /** Held in the recorded runs. */
        OBSERVED
    }

    /** Whether the verdict holds for every input without a test at run time. */
    public boolean isCertain() {
        return level != Level.OBSERVED;
    }

    /** Whether the verdict holds in each instance of the loop that passes the guards. */
    public boolean isGuarded() {
        return !guards.isEmpty();
    }

    /** The same, for a verdict that rests on annotations. */
    public Evidence annotated() {
        return level == Level.PROVEN ? new Evidence(Level.ANNOTATED, doubts, guards, premises) : this;
    }
}
