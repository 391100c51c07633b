package advise.flow;

import advise.model.Block;
import advise.model.Region;
import advise.model.Unit;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** The control-flow graph of a function, and the loops within it. */
public final class FunctionGraph {
    private final Unit unit;
    private final Region.Function function;
    private final FlowGraph flow;
    private final Map<Integer, Set<Integer>> blocksOfLoops = new TreeMap<>();
    private final Map<Integer, LoopGraph> loops = new HashMap<>();

    public FunctionGraph(Unit unit, Region.Function function) {
        this.unit = unit;
        this.function = function;
        List<Integer> all = IntStream.range(0, function.blocks().size()).boxed().toList();
        flow = new FlowGraph(function, all, 0, target -> true);
        for (int block : all) {
            int region = block(block).region();
            while (unit.regions().get(region) instanceof Region.Loop loop) {
                blocksOfLoops
                        .computeIfAbsent(region, key -> new LinkedHashSet<>())
                        .add(block);
                region = loop.parent();
            }
        }
    }

    public Unit unit() {
        return unit;
    }

    public Region.Function function() {
        return function;
    }

    public Set<Integer> blocks() {
        return flow.blocks();
    }

    public Block block(int index) {
        return function.blocks().get(index);
    }

    public List<Integer> predecessors(int block) {
        return flow.predecessors(block);
    }

    /** The regions of the loops that have blocks. */
    public Set<Integer> loops() {
        return blocksOfLoops.keySet();
    }

    public LoopGraph loop(int region) {
        return loops.computeIfAbsent(
                region, key -> new LoopGraph(this, region, blocksOfLoops.getOrDefault(region, Set.of())));
    }

    /** The blocks that control can reach from {@code starts}, going on only from those that {@code passes} accepts. */
    public Set<Integer> reachable(Collection<Integer> starts, IntPredicate passes) {
        Set<Integer> reached = new LinkedHashSet<>(starts);
        Deque<Integer> work = new ArrayDeque<>(reached);
        while (!work.isEmpty()) {
            int block = work.remove();
            if (passes.test(block)) {
                flow.successors(block).stream().filter(reached::add).forEach(work::add);
            }
        }
        return reached;
    }

    FlowGraph flow() {
        return flow;
    }
}
