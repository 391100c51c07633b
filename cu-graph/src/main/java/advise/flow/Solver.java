package advise.flow;

import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeSet;
import java.util.function.IntFunction;

/** Finds the fixed point of an analysis with a worklist. */
final class Solver {
    private Solver() {}

    /** The fact at the start of each block that the entry reaches. */
    static <F> Map<Integer, F> forward(FlowGraph graph, Analysis<F> analysis) {
        return solve(analysis, List.of(graph.entry()), graph::successors, Comparator.naturalOrder());
    }

    /** The fact at the end of each block. Every block is a start, since a loop may have no way out. */
    static <F> Map<Integer, F> backward(FlowGraph graph, Analysis<F> analysis) {
        return solve(analysis, graph.blocks(), graph::predecessors, Comparator.reverseOrder());
    }

    /** Blocks are numbered roughly in source order, so taking them in {@code order} needs few passes. */
    private static <F> Map<Integer, F> solve(
            Analysis<F> analysis,
            Collection<Integer> starts,
            IntFunction<List<Integer>> next,
            Comparator<Integer> order) {
        Map<Integer, F> facts = new HashMap<>();
        starts.forEach(start -> facts.put(start, analysis.boundary()));
        NavigableSet<Integer> work = new TreeSet<>(order);
        work.addAll(starts);
        while (!work.isEmpty()) {
            int block = work.first();
            work.remove(block);
            F leaving = analysis.transfer(block, Objects.requireNonNull(facts.get(block)));
            for (int target : next.apply(block)) {
                F before = facts.get(target);
                if (!facts.merge(target, analysis.along(block, target, leaving), analysis::meet)
                        .equals(before)) {
                    work.add(target);
                }
            }
        }
        return facts;
    }
}
