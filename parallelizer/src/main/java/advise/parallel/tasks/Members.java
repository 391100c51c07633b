package advise.parallel.tasks;

import advise.c.syntax.Node;
import advise.c.syntax.Statement;
import advise.c.syntax.TokenRange;
import advise.findings.Location;
import advise.findings.TaskGroup;
import advise.findings.TaskLayout;
import advise.parallel.Declined;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The members of a group, found in the syntax. Each is some whole statements; only the last statement may be divided
 * among several, or keep a part for after the join.
 *
 * @param window the neighbouring statements that hold all the whole members, up to the divided statement
 * @param whole the statements of each whole member
 * @param divided the statement from which {@code calls} are taken
 */
record Members(List<Statement> window, List<List<Statement>> whole, Optional<Statement> divided, List<Location> calls) {
    static Members of(TaskGroup group, Host host) {
        List<TaskLayout.Task> tasks = group.layout().tasks();
        List<List<Statement>> whole = new ArrayList<>();
        for (TaskLayout.Task task : tasks) {
            List<Statement> run = run(task, host);
            boolean last = whole.size() == tasks.size() - 1;
            while (last && run.size() > 1 && !isOwn(run, task, group, host)) {
                run = run.subList(0, run.size() - 1);
            }
            if (!isOwn(run, task, group, host) || !(last || holdsAll(run, task, host))) {
                break;
            }
            whole.add(run);
        }
        List<TaskLayout.Task> rest = tasks.subList(whole.size(), tasks.size());
        Optional<Statement> divided = dividedBy(rest, host);
        List<Statement> ends = Stream.concat(whole.stream().flatMap(List::stream), divided.stream())
                .toList();
        List<Statement> window = new ArrayList<>(neighbours(ends.get(0), ends.get(ends.size() - 1), host));
        if (divided.isPresent() && !window.remove(window.size() - 1).equals(divided.get())) {
            throw tangled(divided.get(), host);
        }
        if (divided.isEmpty()) {
            requireJoinAfter(window, ends.get(ends.size() - 1), group, host);
        }
        return new Members(
                window,
                whole,
                divided,
                rest.stream().flatMap(task -> task.call().stream()).toList());
    }

    /** The statement in which a task starts, and those after it that hold some of the task. */
    static List<Statement> run(TaskLayout.Task task, Host host) {
        Statement first = host.statementAt(task.call().orElseGet(() -> Collections.min(task.statements())));
        int last = host.tokensAt(Collections.max(task.statements())).last();
        return host.from(first).stream()
                .takeWhile(next -> next.equals(first) || next.first() <= last)
                .toList();
    }

    static boolean holdsAll(List<Statement> run, TaskLayout.Task task, Host host) {
        return task.statements().stream()
                .allMatch(
                        start -> Names.range(run).contains(host.tokensAt(start).first()));
    }

    /** Whether the statements hold nothing of another task, or of the thread that starts the tasks. */
    static boolean isOwn(List<Statement> run, TaskLayout.Task task, TaskGroup group, Host host) {
        List<TaskLayout.Task> rest = new ArrayList<>(group.layout().tasks());
        rest.remove(task);
        Stream<Location> others = rest.stream().flatMap(other -> other.statements().stream());
        return !(run.get(0) instanceof Statement.Return)
                && Stream.concat(others, group.layout().staying().stream())
                        .noneMatch(start -> isIn(start, Names.range(run), host));
    }

    private static boolean isIn(Location start, TokenRange range, Host host) {
        return host.has(start)
                && host.tokensAt(start).first() <= range.last()
                && range.first() <= host.tokensAt(start).last();
    }

    private static Optional<Statement> dividedBy(List<TaskLayout.Task> rest, Host host) {
        List<Statement> statements =
                rest.stream().map(task -> run(task, host).get(0)).distinct().toList();
        if (statements.size() > 1 || rest.stream().anyMatch(task -> task.call().isEmpty())) {
            throw tangled(statements.get(0), host);
        }
        return statements.stream().findFirst();
    }

    /** The statements of the innermost block that holds both, from the one around the first to the one around the last. */
    private static List<Statement> neighbours(Statement first, Statement last, Host host) {
        Node outer = first;
        while (!(outer instanceof Statement statement
                && Names.range(host.from(statement)).contains(last.last()))) {
            outer = host.parent(outer);
        }
        return host.from((Statement) outer).stream()
                .takeWhile(next -> next.first() <= last.first())
                .toList();
    }

    /** The join follows the window, so code between the last member and the window's end must not need the tasks. */
    private static void requireJoinAfter(List<Statement> window, Statement last, TaskGroup group, Host host) {
        var rest = new TokenRange(last.last() + 1, Names.range(window).last());
        List<TaskLayout.Task> tasks = group.layout().tasks();
        boolean joinsLater = group.joinBefore()
                .filter(join -> host.has(join) && host.tokensAt(join).first() > rest.last())
                .isPresent();
        Stream<Location> waiting = Stream.concat(
                tasks.get(tasks.size() - 1).statements().stream(),
                joinsLater ? Stream.empty() : group.layout().staying().stream());
        if (rest.first() <= rest.last() && waiting.anyMatch(start -> isIn(start, rest, host))) {
            throw tangled(last, host);
        }
    }

    static Declined tangled(Statement statement, Host host) {
        return new Declined(
                "the task at line " + host.line(statement) + " shares a statement with code that cannot go with it");
    }
}
