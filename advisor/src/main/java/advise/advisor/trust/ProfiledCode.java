package advise.advisor.trust;

import advise.advisor.overlap.Subject;
import advise.findings.Location;
import advise.flow.CallGraph;
import advise.flow.Step;
import advise.library.Effect;
import advise.model.Expr;
import advise.model.Place;
import advise.model.Region;
import advise.model.Unit;
import advise.profile.Data;
import advise.profile.Dependence;
import advise.profile.Observation;
import advise.profile.Profile;
import advise.profile.Program;
import advise.profile.Ref;
import advise.units.Extents;
import advise.units.ObservedCalls;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The questions about a profiled program that the rules for annotations share. */
public final class ProfiledCode {
    private static final Pattern UNINITIALIZED =
            Pattern.compile("(__builtin_)?(malloc|realloc(array)?|aligned_alloc|(posix_)?memalign|p?valloc|alloca.*)");

    private final Profile profile;
    private final Subject.Locator locator;
    private final CallGraph graph;
    private final ObservedCalls observed;
    private final Map<Ref, List<Ref>> callsByRegion = new HashMap<>();
    private final Map<Ref, List<Observation>> observations;
    private final Map<Ref, Set<Ref>> entered = new HashMap<>();
    private final Map<Ref, Map<Ref, List<Ref>>> callees = new HashMap<>();
    private final Map<Ref, List<ObservedCalls.Entry>> entries = new HashMap<>();
    private final Set<Ref> loanSites = new HashSet<>();

    public ProfiledCode(Profile profile, Subject.Locator locator) {
        this.profile = profile;
        this.locator = locator;
        graph = new CallGraph(profile.program());
        observed = new ObservedCalls(new Extents(profile, graph));
        observations = profile.observations().stream().collect(Collectors.groupingBy(Observation::call));
        allCalls().forEach(this::index);
    }

    private void index(Ref call) {
        Ref region = call.sibling(program().unit(call).regionOfCall(call.index()));
        callsByRegion.computeIfAbsent(region, key -> new ArrayList<>()).add(call);
        while (program().region(region) instanceof Region.Loop loop) {
            region = region.sibling(loop.parent());
            callsByRegion.computeIfAbsent(region, key -> new ArrayList<>()).add(call);
        }
        program()
                .loans(call)
                .forEach(loan -> loanSites.addAll(List.of(call.sibling(loan.read()), call.sibling(loan.write()))));
    }

    public Profile profile() {
        return profile;
    }

    public Program program() {
        return profile.program();
    }

    public CallGraph graph() {
        return graph;
    }

    public Stream<Ref> allCalls() {
        return IntStream.range(0, program().units().size())
                .boxed()
                .flatMap(unit -> IntStream.range(
                                0, program().units().get(unit).calls().size())
                        .mapToObj(call -> new Ref(unit, call)));
    }

    /** Those of its inner loops too, whether or not they ran. */
    public List<Ref> callsIn(Ref region) {
        return callsByRegion.getOrDefault(region, List.of());
    }

    public boolean ran(Ref call) {
        return observed.count(call) > 0;
    }

    /** The functions that a region entered in the runs, directly or not, without going through certain calls. */
    public Set<Ref> entered(Ref region, Predicate<Ref> avoided) {
        return closure(
                region,
                from -> entriesIn(from).stream()
                        .filter(entry -> !avoided.test(entry.call()))
                        .map(ObservedCalls.Entry::callee));
    }

    /** The calls that a region may make, directly or not: by name on any input, and through pointers as in the runs. */
    public Stream<Ref> callsReached(Ref region) {
        Set<Ref> functions = closure(
                region,
                from -> Stream.concat(
                        callsIn(from).stream().flatMap(call -> graph.definitions(call).stream()),
                        entriesIn(from).stream().map(ObservedCalls.Entry::callee)));
        return Stream.concat(Stream.of(region), functions.stream())
                .flatMap(from -> callsIn(from).stream())
                .distinct();
    }

    private List<ObservedCalls.Entry> entriesIn(Ref region) {
        return entries.computeIfAbsent(region, observed::within);
    }

    private static Set<Ref> closure(Ref start, Function<Ref, Stream<Ref>> next) {
        Set<Ref> found = new LinkedHashSet<>();
        Deque<Ref> work = new ArrayDeque<>(List.of(start));
        while (!work.isEmpty()) {
            next.apply(work.remove()).filter(found::add).forEach(work::add);
        }
        return found;
    }

    /** Whether a call entered the function in the runs, directly or not, as far as they tell. */
    public boolean mayEnter(Ref call, Ref function) {
        Map<Ref, List<Ref>> byCall = callees.computeIfAbsent(
                functionOfCall(call),
                caller -> entriesIn(caller).stream()
                        .collect(Collectors.groupingBy(
                                ObservedCalls.Entry::call,
                                Collectors.mapping(ObservedCalls.Entry::callee, Collectors.toList()))));
        return byCall.getOrDefault(call, List.of()).stream()
                .anyMatch(callee -> callee.equals(function)
                        || entered.computeIfAbsent(callee, key -> entered(callee, any -> false))
                                .contains(function));
    }

    /** Whether a call is, or may lead to, one of a library function with such an effect. */
    public boolean leadsTo(Ref call, Predicate<Effect> effect) {
        return Stream.concat(Stream.of(call), graph.definitions(call).stream().flatMap(this::callsReached))
                .anyMatch(inner -> does(inner, effect));
    }

    public boolean does(Ref call, Predicate<Effect> effect) {
        return graph.model(call)
                .filter(row -> row.effects().stream().anyMatch(effect))
                .isPresent();
    }

    /** Whether the object has no value until it is written, unlike a static variable or a block from calloc. */
    public boolean startsIndeterminate(Data data) {
        return data instanceof Data.Heap heap
                ? UNINITIALIZED.matcher(calleeOf(heap.calls().get(0))).matches()
                : data instanceof Data.Named named
                        && CallGraph.automatic(program().variable(named.variable()));
    }

    /** The dependences of all regions that start at the site. */
    public List<Dependence> dependencesFrom(Ref site) {
        return profile.regions().values().stream()
                .flatMap(region -> region.dependences().stream())
                .filter(dependence -> dependence.from().equals(site))
                .toList();
    }

    public Ref functionOf(Ref region) {
        return observed.functionOf(region);
    }

    public Ref functionOfSite(Ref site) {
        return observed.functionOf(site.sibling(program().unit(site).regionOfSite(site.index())));
    }

    public Ref functionOfCall(Ref call) {
        return observed.functionOf(call.sibling(program().unit(call).regionOfCall(call.index())));
    }

    public Region.Function function(Ref region) {
        return program().unit(region).functionOf(region.index());
    }

    /** Whether the site stands within the region in the source. */
    public boolean encloses(Ref region, Ref site) {
        Unit unit = program().unit(region);
        return site.unit() == region.unit() && unit.encloses(region.index(), unit.regionOfSite(site.index()));
    }

    /** The operands of a call; none for one that a library function makes. */
    public List<Expr> arguments(Ref call) {
        return steps(functionOfCall(call))
                .flatMap(Step::walk)
                .filter(expr -> expr instanceof Expr.Invoke invoke && invoke.call() == call.index())
                .findFirst()
                .map(Expr::operands)
                .orElse(List.of());
    }

    public Stream<Step> steps(Ref function) {
        return function(function).blocks().stream().flatMap(block -> Step.of(block).stream());
    }

    public String calleeOf(Ref call) {
        return program().call(call).callee().name();
    }

    public Stream<Observation> observed(Ref call, Observation.Kind... kinds) {
        return observations.getOrDefault(call, List.of()).stream()
                .filter(seen -> List.of(kinds).contains(seen.kind()));
    }

    /** The objects that an annotation's pointer led to, in the extent of a loop. */
    public Stream<Data> reached(Ref call, Ref loop, Observation.Kind... kinds) {
        return observed(call, kinds)
                .filter(seen -> seen.loop().equals(Optional.of(loop)))
                .map(Observation::data)
                .distinct();
    }

    /** Whether the site stands for what a contract allows, and not for an access that a run saw. */
    public boolean isLoan(Ref site) {
        return loanSites.contains(site);
    }

    public Location locate(int unit, Place place) {
        return locator.locate(unit, place);
    }

    public Location locateSite(Ref site) {
        return locate(site.unit(), program().site(site).place());
    }

    public Location locateCall(Ref call) {
        return locate(call.unit(), program().call(call).place());
    }
}
