package advise.analysis.pointers;

import advise.flow.CallGraph;
import advise.model.Expr;
import advise.profile.Data;
import advise.profile.Program;
import advise.profile.Ref;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The solved flows of a program's addresses, and its call graph. */
public final class PointsTo {
    private record Part(StoreSet objects, Members members) {}

    private final Flows flows;
    private final StoreSet escaped;
    private final StoreSet unwritable;
    private final IdentityHashMap<Expr, StoreSet> values = new IdentityHashMap<>();
    private final IdentityHashMap<Expr, StoreSet> touched = new IdentityHashMap<>();
    private final Map<StoreSet, StoreSet> writable = new HashMap<>();
    private final Map<StoreSet, StoreSet> sets = new HashMap<>();
    private final Map<Data, StoreSet> standingFor = new HashMap<>();
    private final Map<Part, StoreSet> held = new HashMap<>();
    private final Map<Ref, List<CallSite>> callers = new HashMap<>();
    private final Map<Ref, List<CallSite>> callsWithin = new HashMap<>();
    private final Set<Ref> exposed = new LinkedHashSet<>();

    /** {@code ran} accepts the functions that a run entered. */
    public PointsTo(CallGraph calls, Predicate<Ref> ran) {
        flows = new Flows(calls);
        flows.solve(ran);
        escaped = new StoreSet(flows.escaped.objects());
        unwritable = flows.stores.matching(store -> store instanceof Store.Code || store == Store.Outside.CONSTANT);
        for (CallSite site : flows.sites.values()) {
            callsWithin
                    .computeIfAbsent(site.function(), key -> new ArrayList<>())
                    .add(site);
            defined(Stream.concat(site.targets().stream(), site.callbacks().stream()))
                    .forEach(callee -> callers.computeIfAbsent(callee, key -> new ArrayList<>())
                            .add(site));
        }
        defined(stores(escaped)
                        .flatMap(store ->
                                store instanceof Store.Code code ? Stream.of(code.function()) : Stream.empty()))
                .forEach(exposed::add);
    }

    public static Stream<Ref> defined(Stream<Target> targets) {
        return targets.flatMap(
                target -> target instanceof Target.Defined defined ? Stream.of(defined.function()) : Stream.empty());
    }

    public Program program() {
        return flows.program;
    }

    /** Where an expression of the model may point. Expressions go by identity. */
    public StoreSet of(Expr pointer) {
        return values.computeIfAbsent(pointer, key -> shared(union(flows.values.getOrDefault(pointer, List.of()))));
    }

    /** The objects that an access at the address may touch. An address from nowhere may be any that has escaped. */
    public StoreSet touched(Expr address) {
        return touched.computeIfAbsent(address, key -> writable(of(address).isEmpty() ? escaped : of(address)));
    }

    public StoreSet writable(StoreSet objects) {
        return writable.computeIfAbsent(objects, key -> objects.minus(unwritable));
    }

    /** Where a variable outside memory may point. */
    public StoreSet ofScalar(Ref variable) {
        return union(flows.variables.getOrDefault(variable, List.of()));
    }

    /** Where the pointers in some part of some objects may point. */
    public StoreSet held(StoreSet objects, Members members) {
        return held.computeIfAbsent(new Part(objects, members), key -> {
            var all = new BitSet();
            objects.numbers().forEach(object -> flows.contents.addHeld(object, members, all));
            return new StoreSet(all);
        });
    }

    /** The objects, and all that they lead to. */
    public StoreSet reach(StoreSet start) {
        StoreSet reached = start;
        for (StoreSet news = start; !news.isEmpty(); reached = reached.plus(news)) {
            news = held(news, Members.ANY).minus(reached);
        }
        return reached;
    }

    /** What untraced code can reach. */
    public StoreSet escaped() {
        return escaped;
    }

    /** Where the arguments that a variadic function has no parameters for may point. */
    public StoreSet variadic() {
        return new StoreSet(flows.rest.objects());
    }

    public StoreSet matching(Predicate<Store> wanted) {
        return flows.stores.matching(wanted);
    }

    public Stream<Store> stores(StoreSet objects) {
        return objects.numbers().mapToObj(flows.stores::get);
    }

    /** The objects that stand for what a run touched. */
    public StoreSet objectsOf(Data data) {
        return standingFor.computeIfAbsent(data, this::find);
    }

    private StoreSet find(Data data) {
        if (data instanceof Data.Named named) {
            Ref variable = canonical(named.variable());
            return matching(store ->
                    store instanceof Store.Named other && other.variable().equals(variable));
        } else if (data instanceof Data.Heap heap) {
            return matching(store -> store instanceof Store.Heap other && startAlike(heap.calls(), other.calls()));
        }
        return escaped.plus(matching(Store.Outside.class::isInstance));
    }

    /** The same for each declaration of a variable. */
    public Ref canonical(Ref variable) {
        return flows.stores.canonical(variable);
    }

    /** Empty for a call that cannot run. */
    public Optional<CallSite> site(Ref call) {
        return Optional.ofNullable(flows.sites.get(call));
    }

    public List<CallSite> callers(Ref function) {
        return callers.getOrDefault(function, List.of());
    }

    public List<CallSite> callsWithin(Ref function) {
        return callsWithin.getOrDefault(function, List.of());
    }

    /** The functions that untraced code may call. */
    public Set<Ref> exposedFunctions() {
        return exposed;
    }

    /** The functions that may run at all. */
    public Set<Ref> functions() {
        return flows.reached;
    }

    /** Equal sets are mostly large ones, and compare fast once they are the same. */
    private StoreSet shared(StoreSet set) {
        return sets.computeIfAbsent(set, key -> set);
    }

    private static boolean startAlike(List<Ref> one, List<Ref> other) {
        int common = Math.min(one.size(), other.size());
        return one.subList(0, common).equals(other.subList(0, common));
    }

    private static StoreSet union(List<Network.Node> nodes) {
        return nodes.size() == 1
                ? new StoreSet(nodes.get(0).objects())
                : StoreSet.union(nodes.stream().map(node -> new StoreSet(node.objects())));
    }
}
