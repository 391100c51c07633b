package advise.units;

import advise.model.Region;
import advise.model.Unit;
import advise.profile.Profile;
import advise.profile.Ref;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jgrapht.Graph;
import org.jgrapht.alg.interfaces.ShortestPathAlgorithm.SingleSourcePaths;
import org.jgrapht.alg.shortestpath.DijkstraShortestPath;
import org.jgrapht.graph.DirectedWeightedPseudograph;

/**
 * The calls between traced functions that ran. A profile holds no call stacks, so the way from a call down to a
 * function is rebuilt: the shortest, and through as few pointers as can be.
 */
public final class ObservedCalls {
    private static final double NAMED = 1;
    private static final double GUESSED = 1000;

    /** A call and one function that it may have entered. */
    public record Entry(Ref call, Ref callee) {}

    private final Extents extents;
    private final Profile profile;
    private final Map<Ref, List<Entry>> byRegion = new HashMap<>();
    private final Map<Ref, Integer> calleeCounts = new HashMap<>();
    /** From each function to its callers. */
    private final Graph<Ref, Entry> upwards = new DirectedWeightedPseudograph<>(null, null);

    private final Map<Ref, SingleSourcePaths<Ref, Entry>> ways = new HashMap<>();

    public ObservedCalls(Extents extents) {
        this.extents = extents;
        profile = extents.profile();
        List<Ref> pointedTo = extents.calls().functionsPointedTo().stream()
                .distinct()
                .filter(function -> extents.around(function, false).stream().anyMatch(ObservedCalls::isPointer))
                .toList();
        for (int unit = 0; unit < profile.program().units().size(); unit++) {
            for (int index = 0;
                    index < profile.program().units().get(unit).calls().size();
                    index++) {
                add(new Ref(unit, index), pointedTo);
            }
        }
    }

    private static boolean isPointer(Ref callee) {
        return callee.unit() == Unit.NONE;
    }

    private void add(Ref call, List<Ref> pointedTo) {
        List<Ref> callees = extents.callees(call).stream()
                .filter(callee -> count(call) > 0)
                .flatMap(callee -> isPointer(callee) ? pointedTo.stream() : Stream.of(callee))
                .filter(callee -> profile.of(callee).tally().work() > 0)
                .toList();
        calleeCounts.put(call, callees.size());
        for (Ref callee : callees) {
            var entry = new Entry(call, callee);
            Ref region = extents.regionOfCall(call);
            Ref caller = functionOf(region);
            byRegion.computeIfAbsent(region, key -> new ArrayList<>()).add(entry);
            upwards.addVertex(caller);
            upwards.addVertex(callee);
            upwards.addEdge(callee, caller, entry);
            upwards.setEdgeWeight(entry, callees.size() == 1 ? NAMED : GUESSED);
        }
    }

    /** The function that is, or holds, the region. */
    public Ref functionOf(Ref region) {
        return profile.program().region(region) instanceof Region.Loop loop ? region.sibling(loop.function()) : region;
    }

    /** The calls in a region's own statements whose callee is certain. */
    public List<Entry> certainIn(Ref region) {
        return byRegion.getOrDefault(region, List.of()).stream()
                .filter(entry -> calleeCounts.getOrDefault(entry.call(), 0) == 1)
                .toList();
    }

    /** All calls in a region's code, that of its inner loops too. */
    public List<Entry> within(Ref region) {
        Unit unit = profile.program().unit(region);
        return IntStream.range(region.index(), unit.regions().size())
                .filter(inner -> unit.encloses(region.index(), inner))
                .mapToObj(inner -> byRegion.getOrDefault(region.sibling(inner), List.of()))
                .flatMap(List::stream)
                .toList();
    }

    /** A callee without a frame is not counted at its calls, which then go by their statement. */
    public long count(Ref call) {
        long entered = profile.call(call).instances();
        return entered > 0
                ? entered
                : extents.runs(call.sibling(profile.program().call(call).statement()));
    }

    /** The work of a call's instances. A callee without a frame is taken to cost the same from everywhere. */
    public double work(Entry entry) {
        if (profile.of(entry.callee()).tally().instances() > 0) {
            return (double) profile.call(entry.call()).work();
        }
        int first = profile.program()
                .unit(entry.callee())
                .functionOf(entry.callee().index())
                .blocks()
                .get(0)
                .counter();
        double entries = Math.max(1, profile.count(entry.callee().sibling(first)));
        return profile.of(entry.callee()).tally().work() * Math.min(1, count(entry.call()) / entries);
    }

    /** The calls that lead to a function from one of the first calls, outermost first; none if there is no way. */
    public List<Entry> way(List<Entry> firstCalls, Ref function) {
        if (!upwards.containsVertex(function)) {
            return List.of();
        }
        var paths = ways.computeIfAbsent(function, new DijkstraShortestPath<>(upwards)::getPaths);
        List<Entry> way = new ArrayList<>();
        firstCalls.stream()
                .filter(first -> Double.isFinite(paths.getWeight(first.callee())))
                .min(Comparator.comparingDouble(
                        first -> upwards.getEdgeWeight(first) + paths.getWeight(first.callee())))
                .ifPresent(first -> {
                    way.addAll(paths.getPath(first.callee()).getEdgeList());
                    way.add(first);
                });
        Collections.reverse(way);
        return way;
    }
}
