package advise.findings;

import java.util.List;

/**
 * The few changes that gain the most together. None lies within another, in the source or at run time.
 *
 * @param threads the number for which all gains are predicted
 */
public record Plan(int threads, List<Change> changes) {
    /** A loop or a group of tasks. The kind is a {@link Verdict} or a {@link TaskGroup.Kind}. */
    public record Change(Enum<?> kind, Location location, String function, Gain gain) {}

    public double speedup() {
        return changes.stream()
                .map(Change::gain)
                .reduce(Gain::plus)
                .map(Gain::programSpeedup)
                .orElse(1.0);
    }
}
