package advise.findings;

import java.util.List;
import java.util.Set;

/**
 * The changes that gain the most together, the best first. None lies within another, in the source or at run time.
 *
 * @param threads the number for which all gains are predicted
 * @param candidates all that the plan was chosen from, paying or not
 */
public record Plan(int threads, List<Change> changes, List<Candidate> candidates) {
    /** A loop or a group of tasks. The kind is a {@link Verdict}, a {@link Speculation.Kind} or a {@link TaskGroup.Kind}. */
    public record Change(Enum<?> kind, Location location, String function, Gain gain) {
        public boolean isLoop() {
            return !(kind instanceof TaskGroup.Kind);
        }
    }

    /** A change, and the indices of the candidates that it runs within or around, if both pay. */
    public record Candidate(Change change, Set<Integer> rivals) {}

    public double speedup() {
        return changes.stream()
                .map(Change::gain)
                .reduce(Gain::plus)
                .map(Gain::programSpeedup)
                .orElse(1.0);
    }
}
