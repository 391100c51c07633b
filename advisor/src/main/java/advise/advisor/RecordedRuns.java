package advise.advisor;

import advise.advisor.proof.Runs;
import advise.findings.Location;
import advise.findings.Reducer;
import advise.model.Place;
import advise.model.Region;
import advise.profile.Ref;

/** Answers a proof's questions from a profile. */
record RecordedRuns(ObservedProgram program) implements Runs {
    @Override
    public Location locate(int unit, Place place) {
        return program.locate(unit, place);
    }

    @Override
    public boolean ran(Ref function, int block) {
        var model = (Region.Function) program.profile().program().region(function);
        return program.profile()
                        .count(function.sibling(model.blocks().get(block).counter()))
                > 0;
    }

    @Override
    public boolean updates(Ref site, Reducer operator) {
        return program.update(site)
                .filter(update -> update.reducer() == operator)
                .isPresent();
    }
}
