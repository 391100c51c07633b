package advise.findings;

import java.util.List;
import java.util.Optional;

/**
 * A group of tasks as exactly as code for it must know. A statement goes by its start, and is in several lists if it
 * is divided, as {@code f(a) + f(b)} is.
 *
 * @param tasks one for each member. That of a loop holds the followers too.
 * @param staying the statements of the region that the thread which starts the tasks has to run
 * @param ordered whether the followers of different iterations must keep their order
 * @param copies the function's own variables in memory of which each task needs a copy
 * @param storage other memory of which it does
 * @param updates the statements, in any function, that update guarded data
 */
public record TaskLayout(
        List<Task> tasks,
        List<Location> staying,
        boolean ordered,
        List<String> copies,
        List<String> storage,
        List<Location> updates) {
    /**
     * The statements of one task, in the order in which they run.
     *
     * @param call the place of the call that makes it worth a task, if it is one
     */
    public record Task(List<Location> statements, Optional<Location> call) {}
}
