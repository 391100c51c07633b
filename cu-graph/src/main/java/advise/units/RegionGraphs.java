package advise.units;

import advise.flow.CallGraph;
import advise.flow.FunctionGraph;
import advise.flow.Liveness;
import advise.model.Region;
import advise.profile.Profile;
import advise.profile.Ref;
import java.util.Optional;
import java.util.function.Supplier;

/** Builds the graphs of a profile's regions, from what they all share. */
public final class RegionGraphs {
    private final Extents extents;
    private final SideEffects effects;

    public RegionGraphs(Profile profile, CallGraph calls) {
        extents = new Extents(profile, calls);
        effects = new SideEffects(extents);
    }

    public Extents extents() {
        return extents;
    }

    /** Nothing if jumps make the order of the region's code unknown. */
    public Optional<RegionGraph> of(Ref region, FunctionGraph function, Supplier<Liveness> liveness) {
        if (extents.profile().program().region(region) instanceof Region.Loop loop
                && (loop.form() == Region.Form.OPENMP
                        || function.block(loop.header()).region() != region.index()
                        || loop.hasSideEntry())) {
            return Optional.empty();
        }
        var skeleton = new Skeleton(function, region.index());
        return skeleton.isCyclic()
                ? Optional.empty()
                : Optional.of(new RegionGraph(extents, effects, region, function, liveness, skeleton));
    }
}
