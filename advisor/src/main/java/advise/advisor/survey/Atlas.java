package advise.advisor.survey;

import advise.findings.CallSite;
import advise.findings.Definition;
import advise.findings.Location;
import advise.model.Place;
import advise.model.Region;
import advise.profile.Profile;
import advise.profile.Ref;
import advise.units.ObservedCalls;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Translates between the regions and calls of a profile and the places that findings name. */
public final class Atlas {
    private final Profile profile;
    private final ObservedCalls calls;
    private final BiFunction<Integer, Place, Location> locator;
    private final List<Ref> regions;
    private final Map<Location, List<Ref>> copies;
    private final Map<Ref, Definition> definitions = new LinkedHashMap<>();

    /** The locator takes the number of a unit and a place in it. */
    public Atlas(Profile profile, ObservedCalls calls, BiFunction<Integer, Place, Location> locator) {
        this.profile = profile;
        this.calls = calls;
        this.locator = locator;
        regions = IntStream.range(0, profile.program().units().size())
                .boxed()
                .flatMap(unit -> IntStream.range(
                                0, profile.program().units().get(unit).regions().size())
                        .mapToObj(index -> new Ref(unit, index)))
                .toList();
        copies = regions.stream().filter(this::isLoop).collect(Collectors.groupingBy(this::locate));
        for (Ref region : regions) {
            if (profile.program().region(region) instanceof Region.Function function) {
                definitions.put(
                        region,
                        new Definition(
                                function.name(), locate(region), function.end().line()));
            }
        }
    }

    Profile profile() {
        return profile;
    }

    ObservedCalls calls() {
        return calls;
    }

    List<Ref> regions() {
        return regions;
    }

    Stream<Ref> regionsThatRan() {
        return regions.stream().filter(this::ran);
    }

    private boolean ran(Ref region) {
        return profile.of(region).tally().work() > 0;
    }

    /** The compiled copies that ran, of the loop at a place. */
    public List<Ref> loopsAt(Location location) {
        return copies.getOrDefault(location, List.of()).stream()
                .filter(this::ran)
                .toList();
    }

    /** A copy that ran, of the function whose lines hold the place. */
    Optional<Ref> functionAround(Location place) {
        return definitions.entrySet().stream()
                .filter(function -> function.getValue().holds(place) && ran(function.getKey()))
                .map(Map.Entry::getKey)
                .findFirst();
    }

    boolean isLoop(Ref region) {
        return profile.program().region(region) instanceof Region.Loop;
    }

    String function(Ref region) {
        return profile.program().unit(region).functionOf(region.index()).name();
    }

    Location locate(Ref region) {
        return locate(region, profile.program().region(region).place());
    }

    Location locate(Ref sibling, Place place) {
        return locator.apply(sibling.unit(), place);
    }

    Location locateCall(Ref call) {
        return locate(call, profile.program().call(call).place());
    }

    Ref regionOfSite(Ref site) {
        return site.sibling(profile.program().unit(site).regionOfSite(site.index()));
    }

    double share(double work) {
        return Math.min(1, work / Math.max(1, profile.work()));
    }

    CallSite describe(ObservedCalls.Entry entry) {
        Ref call = entry.call();
        return new CallSite(
                locateCall(call),
                function(call.sibling(profile.program().unit(call).regionOfCall(call.index()))),
                Objects.requireNonNull(definitions.get(entry.callee())),
                calls.count(call),
                share(calls.work(entry)));
    }

    public List<Definition> definitions() {
        return definitions.values().stream()
                .distinct()
                .sorted(Comparator.comparing(Definition::location).thenComparing(Definition::name))
                .toList();
    }

    /** The copies of a call count as one. */
    public List<CallSite> callSites() {
        Map<List<Object>, CallSite> sites = new LinkedHashMap<>();
        regionsThatRan()
                .flatMap(region -> calls.certainIn(region).stream())
                .map(this::describe)
                .forEach(site -> sites.merge(List.of(site.location(), site.callee()), site, Atlas::sum));
        return sites.values().stream()
                .sorted(Comparator.comparing(CallSite::location)
                        .thenComparing(site -> site.callee().name()))
                .toList();
    }

    private static CallSite sum(CallSite one, CallSite other) {
        return new CallSite(
                one.location(),
                one.caller(),
                one.callee(),
                one.count() + other.count(),
                Math.min(1, one.share() + other.share()));
    }
}
