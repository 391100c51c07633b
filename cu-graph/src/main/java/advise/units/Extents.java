package advise.units;

import advise.flow.CallGraph;
import advise.flow.Expressions;
import advise.flow.Step;
import advise.model.Block;
import advise.model.Call;
import advise.model.Callee;
import advise.model.Expr;
import advise.model.Region;
import advise.model.Unit;
import advise.profile.Profile;
import advise.profile.Ref;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jgrapht.Graph;
import org.jgrapht.Graphs;
import org.jgrapht.alg.connectivity.KosarajuStrongConnectivityInspector;
import org.jgrapht.graph.DefaultDirectedGraph;
import org.jgrapht.graph.DefaultEdge;
import org.jgrapht.traverse.BreadthFirstIterator;

/**
 * What lies within each region: its inner loops and its callees, and theirs in turn. A call through a pointer may
 * reach every function whose address is taken.
 */
public final class Extents {
    private static final Ref POINTER = new Ref(Unit.NONE, Unit.NONE);

    private final Profile profile;
    private final CallGraph calls;

    private final Graph<Ref, DefaultEdge> possible = new DefaultDirectedGraph<>(DefaultEdge.class);
    private final Graph<Ref, DefaultEdge> observed = new DefaultDirectedGraph<>(DefaultEdge.class);
    private final Map<Ref, Integer> cycles = new HashMap<>();
    private final Map<Ref, Set<Ref>> reached = new HashMap<>();
    private final Map<Ref, List<Ref>> callsByStatement = new HashMap<>();
    private final Map<Ref, List<Ref>> callsByCallee = new HashMap<>();
    private final Set<String> namedAsValues = new HashSet<>();
    private final Map<Ref, List<Ref>> indirectCallees = new HashMap<>();
    /** What each statement passes to the library as it is, such as the name of a callback. */
    private final Map<Ref, Set<String>> constantArguments = new HashMap<>();

    private final Map<Ref, Long> statementRuns = new HashMap<>();

    public Extents(Profile profile, CallGraph calls) {
        this.profile = profile;
        this.calls = calls;
        add(POINTER);
        for (int unit = 0; unit < profile.program().units().size(); unit++) {
            addRegions(unit);
        }
        for (int unit = 0; unit < profile.program().units().size(); unit++) {
            addCalls(unit);
        }
        // Pointers come last: they would make a cycle of every interpreter.
        List<Set<Ref>> parts = new KosarajuStrongConnectivityInspector<>(observed).stronglyConnectedSets();
        IntStream.range(0, parts.size()).forEach(part -> parts.get(part).forEach(region -> cycles.put(region, part)));
        for (Ref function : calls.functionsPointedTo()) {
            if (isPointedTo(function)) {
                link(POINTER, function, profile.of(function).tally().work() > 0);
            }
        }
    }

    /** The model's targets are all functions that a unit uses. Tables of pointers are in no code, but show in the counts. */
    private boolean isPointedTo(Ref function) {
        String name =
                profile.program().unit(function).functionOf(function.index()).name();
        long direct = callsTo(function).stream()
                .filter(call -> calls.definitions(call).size() == 1 || !isJava(call))
                .mapToLong(call -> profile.call(call).instances())
                .sum();
        return namedAsValues.contains(name)
                || (profile.of(function).tally().instances() > direct && !name.equals("main"));
    }

    /** Methods of one name are all definitions of a call by that name. */
    private boolean isJava(Ref thing) {
        return profile.program().unit(thing).compilation().isJava();
    }

    private void add(Ref region) {
        possible.addVertex(region);
        observed.addVertex(region);
    }

    private void link(Ref outer, Ref inner, boolean ran) {
        possible.addEdge(outer, inner);
        if (ran) {
            observed.addEdge(outer, inner);
        }
    }

    private void addRegions(int unit) {
        List<Region> regions = profile.program().units().get(unit).regions();
        for (int index = 0; index < regions.size(); index++) {
            var region = new Ref(unit, index);
            add(region);
            if (regions.get(index) instanceof Region.Loop loop) {
                link(region.sibling(loop.parent()), region, true);
            } else {
                ((Region.Function) regions.get(index)).blocks().forEach(block -> addBlock(region, block));
            }
        }
    }

    private void addBlock(Ref function, Block block) {
        long runs = profile.count(function.sibling(block.counter()));
        for (Step step : Step.of(block)) {
            if (runs > 0) {
                statementRuns.merge(function.sibling(step.statement()), runs, Math::max);
            }
            step.walk().forEach(expr -> addNames(function.sibling(step.statement()), expr));
        }
    }

    private void addNames(Ref statement, Expr expr) {
        if (expr instanceof Expr.FunctionAddress address) {
            namedAsValues.add(address.function().name());
        } else if (expr instanceof Expr.Invoke invoke
                && calls.model(statement.sibling(invoke.call())).isPresent()) {
            for (Expr argument : invoke.operands()) {
                if (Expressions.unconverted(argument) instanceof Expr.FunctionAddress address) {
                    constantArguments
                            .computeIfAbsent(statement, key -> new HashSet<>())
                            .add(address.function().name());
                }
            }
        }
    }

    private void addCalls(int unit) {
        List<Call> all = profile.program().units().get(unit).calls();
        for (int index = 0; index < all.size(); index++) {
            var call = new Ref(unit, index);
            Ref statement = call.sibling(all.get(index).statement());
            callsByStatement
                    .computeIfAbsent(statement, key -> new ArrayList<>())
                    .add(call);
            for (Ref callee : callees(call)) {
                link(regionOf(statement), callee, ran(statement));
                callsByCallee.computeIfAbsent(callee, key -> new ArrayList<>()).add(call);
            }
        }
    }

    Profile profile() {
        return profile;
    }

    CallGraph calls() {
        return calls;
    }

    Ref regionOf(Ref statement) {
        return statement.sibling(profile.program()
                .unit(statement)
                .statements()
                .get(statement.index())
                .region());
    }

    Ref regionOfCall(Ref call) {
        return regionOf(call.sibling(profile.program().call(call).statement()));
    }

    List<Ref> callsTo(Ref function) {
        return callsByCallee.getOrDefault(function, List.of());
    }

    boolean ran(Ref statement) {
        return runs(statement) > 0;
    }

    /** How often the statement of a site ran, in the whole program. */
    public long runsOfSite(Ref site) {
        return runs(site.sibling(profile.program().site(site).statement()));
    }

    public long runs(Ref statement) {
        return statementRuns.getOrDefault(statement, 0L);
    }

    List<Ref> callsIn(Ref statement) {
        return callsByStatement.getOrDefault(statement, List.of());
    }

    /** The regions that a call may enter. */
    List<Ref> callees(Ref call) {
        return profile.program().call(call).callee().kind() == Callee.Kind.INDIRECT
                ? indirectCallees.computeIfAbsent(call, this::pointees)
                : calls.definitions(call);
    }

    /** The callback of a library call is often a function's own name. */
    private List<Ref> pointees(Ref call) {
        if (isJava(call) && profile.call(call).instances() == 0) {
            return List.of(); // Beside most calls stands one for callbacks, and few of those ever enter a method.
        }
        Unit unit = profile.program().unit(call);
        String name = profile.program().call(call).callee().name();
        boolean named = constantArguments
                .getOrDefault(call.sibling(profile.program().call(call).statement()), Set.of())
                .contains(name);
        return unit.targets().stream()
                .filter(target -> named && target.name().equals(name))
                .findFirst()
                .map(target -> calls.definitions(call.unit(), target))
                .orElse(List.of(POINTER));
    }

    /** Whether the runs came from {@code inner} back to the region that holds it, by calls that name their callee. */
    boolean leadsBack(Ref inner, Ref holder) {
        return Objects.equals(cycles.get(inner), cycles.get(holder));
    }

    /** Whether the region is part of a recursion. */
    public boolean recurs(Ref region) {
        return Graphs.successorListOf(observed, region).stream().anyMatch(inner -> leadsBack(inner, region));
    }

    /** The region and all that may have run within it. */
    public Set<Ref> within(Ref region) {
        return reached.computeIfAbsent(region, key -> {
            Set<Ref> all = new HashSet<>();
            new BreadthFirstIterator<>(observed, region).forEachRemaining(all::add);
            return all;
        });
    }

    /** The regions that directly hold or call this one, in the runs or on any input. */
    List<Ref> around(Ref region, boolean onAnyInput) {
        return Graphs.predecessorListOf(onAnyInput ? possible : observed, region);
    }
}
