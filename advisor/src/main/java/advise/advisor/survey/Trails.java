package advise.advisor.survey;

import advise.findings.Blocker;
import advise.findings.CallSite;
import advise.findings.Diagnosis;
import advise.findings.Location;
import advise.findings.LoopFinding;
import advise.model.Place;
import advise.model.Unit;
import advise.profile.Dependence;
import advise.profile.Part;
import advise.profile.Ref;
import advise.units.ObservedCalls.Entry;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Finds the calls between a region and an access. A recorded dependence names the part of the region through which each
 * end was reached; below that, and for blockers that are no dependence, the shortest way that ran stands in.
 */
public final class Trails {
    private record Way(Ref region, Part part, Ref function) {}

    private final Atlas atlas;
    private final Map<Way, List<Entry>> ways = new HashMap<>();
    private final Map<Ref, List<Entry>> callsWithin = new HashMap<>();

    public Trails(Atlas atlas) {
        this.atlas = atlas;
    }

    public List<Diagnosis.Trail> of(LoopFinding loop) {
        List<Ref> copies = atlas.loopsAt(loop.location());
        return loop.judgement().blockers().stream()
                .map(blocker -> copies.stream()
                        .flatMap(copy -> recorded(copy, blocker).stream())
                        .findFirst()
                        .orElseGet(() -> new Diagnosis.Trail(
                                blocker, toPlace(loop, copies, blocker.from()), toPlace(loop, copies, blocker.to()))))
                .toList();
    }

    private Optional<Diagnosis.Trail> recorded(Ref loop, Blocker blocker) {
        return atlas.profile().of(loop).dependences().stream()
                .filter(dependence -> dependence.carried()
                        && dependence.kind().name().equals(blocker.kind().name())
                        && isAt(dependence.from(), blocker.from())
                        && isAt(dependence.to(), blocker.to()))
                .min(Comparator.comparingLong(Dependence::distance))
                .map(dependence -> new Diagnosis.Trail(
                        blocker,
                        describe(toSite(loop, dependence.fromPart(), dependence.from())),
                        describe(toSite(loop, dependence.toPart(), dependence.to()))));
    }

    private boolean isAt(Ref site, Location location) {
        Place place = atlas.profile().program().site(site).place();
        return place.line() == location.line() && atlas.locate(site, place).equals(location);
    }

    /** Empty if the site ran as the region's own code. */
    List<Entry> toSite(Ref region, Part part, Ref site) {
        Ref holder = atlas.regionOfSite(site);
        boolean own = site.unit() == region.unit()
                && atlas.profile().program().unit(region).encloses(part.index(), holder.index());
        if (part.kind() == Part.Kind.STATEMENT || part.index() == Unit.NONE || (part.kind() == Part.Kind.LOOP && own)) {
            return List.of();
        }
        return ways.computeIfAbsent(
                new Way(region, part, atlas.calls().functionOf(holder)),
                way -> atlas.calls().way(firstCalls(region, part), way.function()));
    }

    private List<Entry> firstCalls(Ref region, Part part) {
        Ref named = region.sibling(part.index());
        return part.kind() == Part.Kind.LOOP
                ? within(named)
                : within(region).stream()
                        .filter(entry -> entry.call().equals(named))
                        .toList();
    }

    private List<CallSite> toPlace(LoopFinding loop, List<Ref> copies, Location place) {
        Optional<Ref> function = atlas.functionAround(place);
        if (copies.isEmpty()
                || function.isEmpty()
                || atlas.function(function.get()).equals(loop.function())) {
            return List.of();
        }
        return describe(atlas.calls().way(within(copies.get(0)), function.get()));
    }

    private List<Entry> within(Ref region) {
        return callsWithin.computeIfAbsent(region, atlas.calls()::within);
    }

    private List<CallSite> describe(List<Entry> way) {
        return way.stream().map(atlas::describe).toList();
    }
}
