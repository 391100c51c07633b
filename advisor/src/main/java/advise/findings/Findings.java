package advise.findings;

import advise.profile.Run;
import java.util.List;

/** All that the advisor found in one profile. */
public record Findings(List<Run> runs, double threshold) {
    /** Keeps the functions and loops that take more than a fraction of the program's time. */
    public Findings above(double share) {
        return new Findings(runs, share);
    }
}
