package advise.parallel;

import advise.advisor.overlap.Speedups;
import advise.findings.Gain;
import advise.profile.Profile;
import java.util.List;

/** The regions that were rewritten, and those that were wanted but stay as they are; the best first in both. */
public record Selection(List<Change> changes, List<LeftAlone> leftAlone) {
    /** The predicted speedup of a whole run. */
    public double speedup(Profile profile) {
        return changes.stream()
                .map(Change::gain)
                .reduce(Gain::plus)
                .map(gain -> Speedups.wholeRun(gain, profile))
                .orElse(1.0);
    }
}
