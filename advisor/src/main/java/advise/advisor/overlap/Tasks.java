package advise.advisor.overlap;

import advise.findings.BlockedTasks;
import advise.findings.TaskGroup;
import java.util.List;

/** The task groups of one region, and its near misses. */
public record Tasks(List<Found> groups, List<BlockedTasks> blocked) {
    /** A group, and the code that it would run in parallel. */
    public record Found(TaskGroup group, Footprint footprint) {}

    /** Groups of different pieces of one call or iteration. */
    public static Tasks among(Subject subject) {
        return SiblingRule.find(subject);
    }

    /** Groups of the instances of one call in a loop. */
    public static Tasks across(Subject subject, LoopTerms terms) {
        return InstanceRule.find(subject, terms);
    }
}
