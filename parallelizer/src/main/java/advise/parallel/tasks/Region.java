package advise.parallel.tasks;

import advise.c.syntax.TokenRange;
import advise.findings.TaskGroup;
import advise.parallel.Context;

/** The code of one group, checked and ready to be written in its function or in a copy of that. */
sealed interface Region permits SiblingTasks, LoopTasks {
    /** Declines if the group cannot be written exactly */
    static Region of(TaskGroup group, Host host, Context context) {
        return group.loop().isPresent() ? new LoopTasks(group, host, context) : new SiblingTasks(group, host, context);
    }

    /** All the statements that are edited. */
    TokenRange range();

    /** Whether a task, and not the thread that starts it, evaluates the token. */
    boolean isInTask(int token);

    /** The updates that become atomic. */
    Atomics atomics();

    void write(Team team, Draft draft);
}
