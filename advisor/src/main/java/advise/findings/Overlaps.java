package advise.findings;

import java.util.List;

/**
 * What the advisor found beyond the verdicts of loops.
 *
 * @param tasks those that save the most time first
 * @param blockedTasks hottest first, like the graphs
 */
public record Overlaps(Plan plan, List<TaskGroup> tasks, List<BlockedTasks> blockedTasks, List<UnitGraph> graphs) {
    Overlaps above(double share) {
        return new Overlaps(
                plan,
                tasks.stream().filter(group -> group.gain().share() > share).toList(),
                blockedTasks.stream().filter(group -> group.share() > share).toList(),
                graphs.stream().filter(graph -> graph.share() > share).toList());
    }
}
