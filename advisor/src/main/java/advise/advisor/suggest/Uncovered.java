package advise.advisor.suggest;

import advise.advisor.trust.ProfiledCode;
import advise.findings.Location;
import advise.flow.Step;
import advise.model.Unit;
import advise.profile.Ref;
import java.util.List;
import java.util.stream.Stream;

/** The code about which the runs give no evidence for a promise. */
final class Uncovered {
    private Uncovered() {}

    /** The lines that no run reached, in a loop and in the functions that it entered. */
    static List<Location> lines(ProfiledCode code, Ref loop) {
        return Stream.concat(Stream.of(loop), code.entered(loop, call -> false).stream())
                .flatMap(region -> {
                    Unit unit = code.program().unit(region);
                    return code.function(region).blocks().stream()
                            .filter(block -> unit.encloses(region.index(), block.region())
                                    && code.profile().count(region.sibling(block.counter())) == 0)
                            .flatMap(block -> Step.of(block).stream())
                            .map(step -> code.locate(
                                    region.unit(),
                                    unit.statements().get(step.statement()).place()));
                })
                .map(place -> new Location(place.file(), place.line(), 1))
                .distinct()
                .sorted()
                .toList();
    }
}
