package advise.parallel.tasks;

import advise.source.Excerpt;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Where the threads for some tasks come from, as the lines that stand around the code that starts them.
 *
 * @param depth the parameter that counts the depth of a recursion, whose outermost call has started the threads
 */
record Team(Optional<String> depth) {
    /** The code starts threads of its own. It stays on the thread that it was on, with that thread's stack and state. */
    static final Team OWN = new Team(Optional.empty());

    boolean isOwn() {
        return depth.isEmpty();
    }

    /**
     * A thread that waits runs the task that it made last, and gcc's library lets it sleep once the others are taken. In
     * a recursion the first call is mostly the larger, as in Fibonacci's, so that one should be made last.
     */
    boolean startsLastFirst() {
        return !isOwn();
    }

    /** Runs the statements and then the added lines, and waits for all tasks. */
    void enclose(Excerpt statements, List<String> added, Draft draft) {
        if (isOwn()) {
            draft.nest(statements, opening(), closing(added, draft));
        } else {
            draft.around(statements, opening(), closing(added, draft));
        }
    }

    /** Lines that run the added ones and wait for all tasks. */
    List<String> lines(List<String> added, Draft draft) {
        return Stream.concat(opening().stream(), closing(added, draft).stream()).toList();
    }

    private List<String> opening() {
        return isOwn() ? List.of("#pragma omp parallel", "#pragma omp master", "{") : List.of();
    }

    private List<String> closing(List<String> added, Draft draft) {
        List<String> lines = new ArrayList<>(isOwn() ? draft.indent(added) : added);
        lines.addAll(depth.map(name -> List.of("advise_help_out(" + name + ");", "#pragma omp taskwait"))
                .orElse(List.of("}")));
        return lines;
    }
}
