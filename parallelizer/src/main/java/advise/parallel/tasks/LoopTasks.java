package advise.parallel.tasks;

import advise.c.syntax.Expression;
import advise.c.syntax.Node;
import advise.c.syntax.Statement;
import advise.c.syntax.Symbol;
import advise.c.syntax.TokenRange;
import advise.findings.Location;
import advise.findings.TaskGroup;
import advise.findings.TaskLayout;
import advise.parallel.Context;
import advise.parallel.Declined;
import advise.source.Excerpt;
import advise.source.Nodes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A task for each instance of a call in a loop, which one thread goes on running. The followers go into the same task.
 * If they must keep their order, they get a second task that waits for the call and for the followers before it; a ring
 * of slots passes the result.
 */
final class LoopTasks implements Region {
    private final Host host;
    private final Statement loop;
    private final List<Statement> task;
    private final Location callPlace;
    private final LoopCopies copies;
    private final Atomics atomics;
    private final boolean ordered;

    LoopTasks(TaskGroup group, Host host, Context context) {
        this.host = host;
        TaskLayout.Task member = group.layout().tasks().get(0);
        loop = host.statementAt(group.loop().orElseThrow());
        task = Members.run(member, host);
        callPlace = member.call().orElseThrow();
        if (!(loop instanceof Statement.Loop repeated
                        && repeated.body().range().contains(task.get(0).first()))
                || !Members.holdsAll(task, member, host)
                || !Members.isOwn(task, member, group, host)
                || declaresForLater()) {
            throw Members.tangled(task.get(0), host);
        }
        Blocks.require(List.of(loop), host);
        Blocks.require(task, host);
        copies = new LoopCopies(host, loop, task, group.layout());
        var updates = new Atomics(group.layout().updates(), host);
        Optional<Declined> inexact = updates.obstacle(context);
        ordered = group.layout().ordered()
                || inexact.isPresent()
                || Names.variables(task).stream().anyMatch(variable -> !updates.update(variable) && isOutput(variable));
        // In a recursion, the same statements also run within the calls.
        boolean inOrder = ordered
                && updates.areWithin(Names.range(task))
                && (group.cutoffDepth().isEmpty() || updates.inSerialCode().isEmpty());
        if (inexact.isPresent() && !inOrder) {
            throw inexact.get();
        }
        atomics = inOrder ? new Atomics(List.of(), host) : updates;
    }

    private boolean declaresForLater() {
        TokenRange own = Names.range(task);
        return Nodes.all(loop, Expression.Name.class)
                .anyMatch(name ->
                        name.first() > own.last() && own.contains(name.symbol().token()));
    }

    /** Whether the task leaves a value outside memory that is read later. */
    private boolean isOutput(Symbol.Variable variable) {
        return !host.isInMemory(variable)
                && !Names.range(task).contains(variable.token())
                && Names.writes(task, variable)
                && Exposure.isOutput(variable, task, host.function());
    }

    @Override
    public TokenRange range() {
        return loop.range();
    }

    @Override
    public boolean isInTask(int token) {
        return Names.range(task).contains(token);
    }

    @Override
    public Atomics atomics() {
        return atomics;
    }

    @Override
    public void write(Team team, Draft draft) {
        Excerpt all = host.text(List.of(loop));
        if (ordered || (!team.isOwn() && !(host.parent(loop) instanceof Statement.Compound))) {
            draft.block(all);
        }
        if (ordered) {
            writeOrdered(all, team, draft);
        } else {
            team.enclose(all, List.of(), draft);
            writeTask(task, clauses(task, Optional.empty(), team).directive(), draft);
        }
        atomics.mark(range(), draft);
    }

    private void writeOrdered(Excerpt all, Team team, Draft draft) {
        var inner = new InnerCalls(host, task.get(0), List.of(callPlace));
        Expression.Call call = inner.calls().get(0);
        if (!inner.tests(call).isEmpty()) {
            throw inner.indivisible();
        }
        String ring = host.project().freshName("task_results");
        String slot = host.project().freshName("task_slot");
        String element = ring + "[" + slot + "]";
        boolean hasResult = !(task.get(0) instanceof Statement.ExpressionStatement simple
                && simple.expression().equals(call));
        String slots = ring + "[ADVISE_SLOTS + 1]";
        draft.around(
                all,
                List.of(
                        hasResult ? inner.declaration(call, slots) : "char " + slots + " __attribute__((unused));",
                        "int " + slot + " = 0;"),
                List.of());
        team.enclose(all, List.of(), draft);

        List<Statement> followers = hasResult ? task : task.subList(1, task.size());
        copies.requireOneOwner(call, followers);
        Excerpt text = host.text(task);
        if (!(host.parent(task.get(0)) instanceof Statement.Compound)) {
            draft.block(text);
        }
        String calling =
                inRing(clauses(List.of(call), Optional.empty(), team), ring, slot) + " depend(out: " + element + ")";
        draft.around(text, nextSlot(slot, draft), List.of());
        draft.around(text, List.of(calling), List.of());
        if (hasResult) {
            draft.around(text, List.of(element + " = " + draft.text(host.text(call)) + ";"), List.of());
            draft.replace(host.text(call), element);
        }
        String following = inRing(clauses(followers, Optional.of(call), team), ring, slot);
        writeTask(
                followers, following + " depend(in: " + element + ") depend(inout: " + ring + "[ADVISE_SLOTS])", draft);
    }

    /** Waiting once in each round keeps the loop from piling up tasks without bound. */
    private static List<String> nextSlot(String slot, Draft draft) {
        List<String> lines = new ArrayList<>(List.of("if (++" + slot + " == ADVISE_SLOTS) {"));
        lines.addAll(draft.indent(List.of("#pragma omp taskwait", slot + " = 0;")));
        lines.add("}");
        return lines;
    }

    private static String inRing(Clauses clauses, String ring, String slot) {
        return clauses.add(Clauses.Kind.SHARED, ring)
                .add(Clauses.Kind.FIRSTPRIVATE, slot)
                .directive();
    }

    private void writeTask(List<Statement> statements, String directive, Draft draft) {
        Excerpt text = host.text(statements);
        draft.around(text, List.of(directive), List.of());
        if (statements.size() > 1 || statements.get(0) instanceof Statement.Declaration) {
            draft.block(text);
        }
    }

    /** {@code moved} is a call within the code that another task makes. */
    private Clauses clauses(List<? extends Node> code, Optional<Expression.Call> moved, Team team) {
        var clauses = new Clauses();
        for (Symbol.Variable variable : Names.variables(code)) {
            boolean used = code.stream()
                    .flatMap(node -> Names.uses(node, variable))
                    .anyMatch(
                            use -> moved.stream().noneMatch(call -> call.range().contains(use.first())));
            if (!used || Names.range(task).contains(variable.token())) {
                continue;
            }
            if (copies.has(variable)) {
                clauses.add(copies.kind(variable), variable.name());
            } else if (host.isInMemory(variable) || atomics.update(variable)) {
                clauses.add(Clauses.Kind.SHARED, variable.name());
            } else if (isOutput(variable)) {
                requireOnlyInFollowers(variable, moved);
                clauses.add(Clauses.Kind.SHARED, variable.name());
            } else if (Names.writes(team.isOwn() ? List.of(loop) : code, variable)) {
                clauses.copy(variable, code);
            }
        }
        return clauses;
    }

    private void requireOnlyInFollowers(Symbol.Variable variable, Optional<Expression.Call> call) {
        if (call.isEmpty()
                || loop.range().contains(variable.token())
                || Names.uses(loop, variable)
                        .anyMatch(use ->
                                !isInTask(use.first()) || call.get().range().contains(use.first()))) {
            throw new Declined("the loop uses " + variable.name() + " while its tasks would assign it");
        }
    }
}
