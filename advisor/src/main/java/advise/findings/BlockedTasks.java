package advise.findings;

import java.util.List;

/** Code that looks like a group of tasks, and the shared state that orders it. */
public record BlockedTasks(
        TaskGroup.Kind kind, String function, List<Span> members, double share, List<Blocker> blockers) {}
