package advise.analysis.dependence;

import static java.util.Objects.requireNonNull;

import advise.analysis.effects.Code;
import advise.analysis.effects.Effects;
import advise.analysis.pointers.CallSite;
import advise.analysis.pointers.PointsTo;
import advise.analysis.pointers.Store;
import advise.analysis.pointers.StoreSet;
import advise.analysis.symbolic.Shapes;
import advise.analysis.symbolic.Trace;
import advise.flow.CallGraph;
import advise.flow.Liveness;
import advise.flow.LoopGraph;
import advise.model.Expr;
import advise.model.Region;
import advise.model.Unit;
import advise.model.Variable;
import advise.profile.Ref;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** What the tests of all regions share: recent traces, and facts about objects and parameters. */
public final class Whole {
    /** Traces are kept until they have so many accesses together. */
    private static final int KEPT_ACCESSES = 100_000;
    /** After so many accesses in all traces, none is made only to show that some data is dead. */
    private static final int BUDGET = 400_000;

    private final Effects effects;
    private final PointsTo pointsTo;
    private final Shapes shapes;
    private final StoreSet everlasting;
    private final Map<Ref, Optional<Trace>> traces = new LinkedHashMap<>();
    private final Map<Ref, Liveness> liveness = new HashMap<>();
    private final Map<Ref, Boolean> runsOnce = new HashMap<>();

    private int kept;
    private int spent;

    public Whole(Effects effects) {
        this.effects = effects;
        pointsTo = effects.pointsTo();
        shapes = new Shapes(effects);
        everlasting = pointsTo.reach(pointsTo.escaped()
                .plus(pointsTo.variadic())
                .plus(pointsTo.matching(store -> store instanceof Store.Outside
                        || (store instanceof Store.Named named
                                && !CallGraph.automatic(pointsTo.program().variable(named.variable()))))));
    }

    public Effects effects() {
        return effects;
    }

    public Optional<Dependences> dependences(Ref region) {
        if (!traces.containsKey(region)) {
            while (kept > KEPT_ACCESSES) {
                kept -= size(
                        requireNonNull(traces.remove(traces.keySet().iterator().next())));
            }
            Optional<Trace> trace = Trace.of(shapes, region);
            traces.put(region, trace);
            kept += size(trace);
            spent += size(trace);
        }
        return requireNonNull(traces.get(region)).map(trace -> new Dependences(this, trace, region));
    }

    boolean hasTimeLeft() {
        return spent < BUDGET;
    }

    private static int size(Optional<Trace> trace) {
        return trace.map(found -> found.references().size()).orElse(0);
    }

    /** The objects that code can get at when an iteration starts. Any other that it touches, it has made itself. */
    StoreSet visibleAtHeader(Code code, LoopGraph loop) {
        BitSet live = liveness.computeIfAbsent(code.ref(), key -> new Liveness(code.graph()))
                .atStart(loop.loop().header());
        return visible(code, live.stream(), variable -> !loop.declares(variable));
    }

    /** The objects that the function's own code can get at. */
    StoreSet visibleWithin(Code code) {
        IntStream scalars = IntStream.concat(
                code.graph().function().parameters().stream().mapToInt(Integer::intValue),
                code.actions(code.graph().blocks())
                        .mapToInt(action -> action.step().assigns())
                        .filter(variable -> variable != Unit.NONE));
        return visible(code, scalars.distinct(), variable -> true);
    }

    private StoreSet visible(Code code, IntStream scalars, IntPredicate alive) {
        StoreSet frame = pointsTo.matching(store -> store instanceof Store.Named named
                && named.variable().unit() == code.ref().unit()
                && code.unit()
                        .encloses(
                                code.ref().index(),
                                pointsTo.program().variable(named.variable()).region())
                && alive.test(named.variable().index()));
        StoreSet roots = StoreSet.union(scalars.mapToObj(
                        variable -> pointsTo.ofScalar(code.ref().sibling(variable))))
                .plus(frame);
        return pointsTo.reach(roots.minus(everlasting)).plus(everlasting);
    }

    /** Whether the set stands for one object, of which no two instances exist at a time. */
    public boolean isSingle(StoreSet objects) {
        Store store = objects.size() == 1 ? pointsTo.stores(objects).findFirst().orElseThrow() : Store.Outside.FOREIGN;
        if (store instanceof Store.Named named) {
            Variable variable = pointsTo.program().variable(named.variable());
            return !CallGraph.automatic(variable)
                    || !effects.isRecursive(holder(named.variable().sibling(variable.region())));
        }
        return store instanceof Store.Heap heap
                ? heap.calls().stream().allMatch(this::isOutsideLoops)
                        && runsOnce(pointsTo.site(heap.calls().get(heap.calls().size() - 1))
                                .orElseThrow()
                                .function())
                : store == Store.Outside.ERRNO;
    }

    /** The function that is, or holds, a region. */
    Ref holder(Ref region) {
        return pointsTo.program().region(region) instanceof Region.Loop loop ? region.sibling(loop.function()) : region;
    }

    /** Whether no call passes two parameters pointers into one object. Swapping two arrays from call to call does not. */
    boolean areApart(Ref function, int one, int other) {
        return areApart(function, one, other, new HashSet<>());
    }

    private boolean areApart(Ref function, int one, int other, Set<List<Object>> assumed) {
        if (!assumed.add(List.of(function, one, other))) {
            return true;
        }
        List<CallSite> callers = pointsTo.callers(function);
        return one != other
                && !callers.isEmpty()
                && !pointsTo.exposedFunctions().contains(function)
                && callers.stream().allMatch(site -> {
                    if (!site.callbacks().isEmpty()
                            || Math.max(one, other) >= site.arguments().size()) {
                        return false;
                    }
                    Expr first = site.arguments().get(one);
                    Expr second = site.arguments().get(other);
                    Code caller = effects.code(site.function());
                    return !pointsTo.touched(first).meets(pointsTo.touched(second))
                            || (Math.min(caller.parameterBehind(first), caller.parameterBehind(second)) >= 0
                                    && areApart(
                                            site.function(),
                                            caller.parameterBehind(first),
                                            caller.parameterBehind(second),
                                            assumed));
                });
    }

    private boolean runsOnce(Ref function) {
        Boolean known = runsOnce.putIfAbsent(function, false);
        if (known != null) {
            return known;
        }
        List<CallSite> callers = pointsTo.callers(function);
        boolean once = !pointsTo.exposedFunctions().contains(function)
                && callers.size() <= 1
                && callers.stream()
                        .allMatch(site ->
                                site.callbacks().isEmpty() && isOutsideLoops(site.call()) && runsOnce(site.function()));
        runsOnce.put(function, once);
        return once;
    }

    private boolean isOutsideLoops(Ref call) {
        Unit unit = pointsTo.program().unit(call);
        return unit.regions().get(unit.regionOfCall(call.index())) instanceof Region.Function;
    }
}
