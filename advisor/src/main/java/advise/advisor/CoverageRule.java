package advise.advisor;

import advise.findings.Blocker;
import advise.profile.Gap;

/** Seeing no dependence means something only if the runs saw two iterations together, and saw them all. */
final class CoverageRule implements Rule {
    @Override
    public void apply(ObservedLoop loop, Notes notes) {
        if (loop.observed().gaps().contains(Gap.RAN_UNTRACED)) {
            notes.block(Blocker.at(Blocker.Kind.RAN_UNTRACED, "", loop.location()));
        } else if (loop.observed().tally().mostIterations() < 2 && !notes.isBlocked()) {
            notes.block(Blocker.at(Blocker.Kind.ONE_ITERATION, "", loop.location()));
        }
    }
}
