package advise.parallel;

import advise.findings.Gain;
import java.util.List;

/** The regions that were rewritten, and those that were wanted but stay as they are; the best first in both. */
public record Selection(List<Change> changes, List<LeftAlone> leftAlone) {
    /** The predicted speedup of the program. */
    public double speedup() {
        return changes.stream()
                .map(Change::gain)
                .reduce(Gain::plus)
                .map(Gain::programSpeedup)
                .orElse(1.0);
    }
}
