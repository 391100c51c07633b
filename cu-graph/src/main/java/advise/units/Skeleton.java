package advise.units;

import advise.flow.FunctionGraph;
import advise.flow.LoopGraph;
import advise.model.Block;
import advise.model.Instruction;
import advise.model.Region;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * The control flow of one call of a function or one iteration of a loop. Its vertices are the region's own blocks and
 * its inner loops, each of which goes by its header. So it has no cycle, unless a {@code goto} makes one that is no loop.
 */
final class Skeleton {
    /** Where a path ends: in the next iteration, outside the region, or in a call that does not return. */
    static final int NEXT = -1;

    static final int OUTSIDE = -2;
    private static final int NOWHERE = -3;

    private final FunctionGraph function;
    private final int region;
    private final Map<Integer, Set<Integer>> successors = new HashMap<>();
    private final List<Integer> order = new ArrayList<>();
    private final Map<Integer, BitSet> postdominators = new HashMap<>();
    private final Map<Integer, BitSet> reachable = new HashMap<>();
    private final Map<Integer, Set<Integer>> controllers = new HashMap<>();
    private final Map<Integer, Integer> dominators = new HashMap<>();
    private final Map<Integer, Integer> positions = new HashMap<>();
    private boolean cyclic;

    Skeleton(FunctionGraph function, int region) {
        this.function = function;
        this.region = region;
        visit(function.unit().regions().get(region) instanceof Region.Loop loop ? loop.header() : 0);
        Collections.reverse(order);
        if (!cyclic) {
            order.forEach(vertex -> positions.put(vertex, positions.size()));
            order.forEach(this::findControlled);
            order.forEach(this::dominate);
        }
    }

    /** The last successor goes first, so that reversing the order in which vertices finish gives that of the source. */
    private void visit(int vertex) {
        Set<Integer> targets = targets(vertex);
        successors.put(vertex, targets);
        List<Integer> lastFirst = new ArrayList<>(targets);
        Collections.reverse(lastFirst);
        var below = new BitSet();
        BitSet always = null;
        for (int target : lastFirst) {
            if (target >= 0 && !successors.containsKey(target)) {
                visit(target);
            }
            cyclic |= target >= 0 && !reachable.containsKey(target);
            below.or(reachable.getOrDefault(target, new BitSet()));
            if (always == null) {
                always = postdominators(target);
            } else {
                always.and(postdominators(target));
            }
        }
        below.set(vertex);
        Objects.requireNonNull(always).set(vertex);
        reachable.put(vertex, below);
        postdominators.put(vertex, always);
        order.add(vertex);
    }

    private BitSet postdominators(int vertex) {
        return (BitSet) postdominators.getOrDefault(vertex, new BitSet()).clone();
    }

    private Set<Integer> targets(int vertex) {
        Set<Integer> blocks = innerLoop(vertex).map(LoopGraph::blocks).orElse(Set.of(vertex));
        Set<Integer> targets = new LinkedHashSet<>();
        for (int index : blocks) {
            Block block = function.block(index);
            if (block.successors().isEmpty()) {
                boolean returns = block.instructions().stream().anyMatch(Instruction.Return.class::isInstance);
                targets.add(returns ? OUTSIDE : NOWHERE);
            }
            for (int next : block.successors()) {
                if (!blocks.contains(next) || innerLoop(vertex).isEmpty()) {
                    targets.add(vertexOf(next));
                }
            }
        }
        return targets.isEmpty() ? Set.of(NOWHERE) : targets;
    }

    private int vertexOf(int block) {
        if (!function.unit().encloses(region, function.block(block).region())) {
            return OUTSIDE;
        }
        if (function.unit().regions().get(region) instanceof Region.Loop loop && block == loop.header()) {
            return NEXT;
        }
        return innerLoop(block).map(inner -> inner.loop().header()).orElse(block);
    }

    private void findControlled(int fork) {
        for (int target : successors(fork)) {
            BitSet controlled = postdominators(target);
            controlled.andNot(postdominators(fork));
            controlled.stream()
                    .forEach(vertex -> controllers
                            .computeIfAbsent(vertex, key -> new TreeSet<>())
                            .add(fork));
        }
    }

    private void dominate(int vertex) {
        successors(vertex).stream()
                .filter(target -> target >= 0)
                .forEach(target -> dominators.merge(target, vertex, this::commonDominator));
    }

    /** The last vertex that lies on every path to both. */
    int commonDominator(int one, int other) {
        int first = one;
        int second = other;
        while (first != second) {
            if (positions.getOrDefault(first, 0) > positions.getOrDefault(second, 0)) {
                first = Objects.requireNonNull(dominators.get(first));
            } else {
                second = Objects.requireNonNull(dominators.get(second));
            }
        }
        return first;
    }

    /** The loop directly within the region that holds the block. */
    Optional<LoopGraph> innerLoop(int block) {
        int inner = function.block(block).region();
        while (inner != region && function.unit().regions().get(inner) instanceof Region.Loop loop) {
            if (loop.parent() == region) {
                return Optional.of(function.loop(inner));
            }
            inner = loop.parent();
        }
        return Optional.empty();
    }

    boolean isCyclic() {
        return cyclic;
    }

    /** The vertices, each after all that lead to it. */
    List<Integer> order() {
        return order;
    }

    Set<Integer> successors(int vertex) {
        return successors.getOrDefault(vertex, Set.of());
    }

    /** The forks that directly decide whether the vertex runs. */
    Set<Integer> controllers(int vertex) {
        return controllers.getOrDefault(vertex, Set.of());
    }

    /** The forks that decide whether control leaves the region. */
    Stream<Integer> exitDeciders() {
        return order.stream()
                .filter(vertex -> successors(vertex).contains(OUTSIDE))
                .flatMap(vertex -> successors(vertex).size() > 1 ? Stream.of(vertex) : controllers(vertex).stream());
    }

    /** Whether some path from the vertex has this end. */
    boolean mayEndIn(int vertex, int end) {
        return reachable.getOrDefault(vertex, new BitSet()).stream()
                .anyMatch(last -> successors(last).contains(end));
    }

    boolean reaches(int from, int to) {
        return reachable.getOrDefault(from, new BitSet()).get(to);
    }

    boolean alwaysReaches(int from, int to) {
        return postdominators.getOrDefault(from, new BitSet()).get(to);
    }
}
