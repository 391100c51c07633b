package advise.parallel.tasks;

import static java.util.stream.Collectors.toSet;

import advise.c.syntax.Expression;
import advise.c.syntax.FunctionDefinition;
import advise.c.syntax.Symbol;
import advise.c.syntax.Tokens;
import advise.findings.TaskGroup;
import advise.parallel.Context;
import advise.parallel.Declined;
import advise.source.Nodes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Chooses the functions that one recursion's threads serve: its own, those through which it calls itself, and the
 * recursions with tasks that it calls. A merge sort would otherwise leave its largest merges to one thread.
 */
final class Family {
    private final Context context;
    private final Host root;
    private final Predicate<TaskGroup> allowed;
    private final List<Copy> copies = new ArrayList<>();
    private final List<TaskGroup> companions = new ArrayList<>();

    /** {@code allowed} are the groups that may come along, if they pay. */
    Family(TaskGroup group, Host root, Context context, Predicate<TaskGroup> allowed) {
        this.context = context;
        this.root = root;
        // Atomic updates would have to be placed in the other groups' code too.
        this.allowed = allowed.and(other -> !other.equals(group)
                && group.layout().updates().isEmpty()
                && other.layout().updates().isEmpty());
        var first = new Copy(root);
        first.add(group, context);
        adopt(first);
        for (int next = 0; next < copies.size(); next++) {
            callees(copies.get(next).host().function()).forEach(this::consider);
        }
    }

    /** The root's is the first. */
    List<Copy> copies() {
        return copies;
    }

    List<TaskGroup> companions() {
        return companions;
    }

    private void consider(FunctionDefinition function) {
        if (copies.stream().anyMatch(copy -> copy.host().function().symbol().equals(function.symbol()))) {
            return;
        }
        var host = new Host(root.project(), root.code(), function);
        if (reaches(function, root.function())) {
            adopt(new Copy(host));
            return;
        }
        groupsIn(host)
                .filter(group -> group.cutoffDepth().isPresent())
                .findFirst()
                .ifPresent(group -> attempt(() -> {
                    var copy = new Copy(host);
                    copy.ownName();
                    copy.add(group, context);
                    companions.add(group);
                    adopt(copy);
                }));
    }

    private void adopt(Copy copy) {
        copies.add(copy);
        groupsIn(copy.host())
                .filter(group -> !companions.contains(group))
                .forEach(group -> attempt(() -> {
                    copy.add(group, context);
                    companions.add(group);
                }));
    }

    private Stream<TaskGroup> groupsIn(Host host) {
        return context.findings().overlaps().tasks().stream()
                .filter(group -> group.function().equals(host.name())
                        && host.has(group.members().get(0).start()))
                .filter(allowed);
    }

    private static void attempt(Runnable addition) {
        try {
            addition.run();
        } catch (Declined ignored) {
            // The code stays serial within the tasks, which is right too.
        }
    }

    boolean reaches(FunctionDefinition from, FunctionDefinition to) {
        List<FunctionDefinition> found = new ArrayList<>(callees(from));
        Set<Symbol> seen =
                found.stream().map(FunctionDefinition::symbol).collect(Collectors.toCollection(HashSet::new));
        for (int next = 0; next < found.size(); next++) {
            callees(found.get(next)).stream()
                    .filter(callee -> seen.add(callee.symbol()))
                    .forEach(found::add);
        }
        return seen.contains(to.symbol());
    }

    /** Those in the root's file: the copies are static. */
    private List<FunctionDefinition> callees(FunctionDefinition caller) {
        Set<Symbol> called = Nodes.all(caller, Expression.Call.class)
                .flatMap(call -> call.function().stream())
                .collect(toSet());
        Tokens tokens = root.code().syntax().tokens();
        return root.code().syntax().functions().stream()
                .filter(function -> called.contains(function.symbol()))
                .filter(function -> tokens.get(function.first())
                        .file()
                        .equals(tokens.get(root.function().first()).file()))
                .toList();
    }
}
