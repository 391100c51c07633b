package advise.flow;

import advise.model.Region;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Some of a function's blocks, by their indices, and edges between them. */
final class FlowGraph {
    private final int entry;
    private final Map<Integer, List<Integer>> successors = new LinkedHashMap<>();
    private final Map<Integer, List<Integer>> predecessors = new HashMap<>();

    /** Keeps the edges from {@code blocks} whose targets {@code followed} accepts. */
    FlowGraph(Region.Function function, Collection<Integer> blocks, int entry, Predicate<Integer> followed) {
        this.entry = entry;
        for (int block : blocks) {
            List<Integer> targets = function.blocks().get(block).successors().stream()
                    .filter(followed)
                    .toList();
            successors.put(block, targets);
            targets.forEach(target -> predecessors
                    .computeIfAbsent(target, key -> new ArrayList<>())
                    .add(block));
        }
    }

    int entry() {
        return entry;
    }

    Set<Integer> blocks() {
        return successors.keySet();
    }

    List<Integer> successors(int block) {
        return successors.getOrDefault(block, List.of());
    }

    List<Integer> predecessors(int block) {
        return predecessors.getOrDefault(block, List.of());
    }
}
