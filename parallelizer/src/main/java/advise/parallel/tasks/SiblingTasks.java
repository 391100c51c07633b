package advise.parallel.tasks;

import advise.c.syntax.Expression;
import advise.c.syntax.Node;
import advise.c.syntax.Statement;
import advise.c.syntax.Symbol;
import advise.c.syntax.Token;
import advise.c.syntax.TokenRange;
import advise.findings.TaskGroup;
import advise.parallel.Context;
import advise.parallel.Declined;
import advise.source.Excerpt;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Tasks for different statements or calls of one block. All are joined right after the last. */
final class SiblingTasks implements Region {
    private final Host host;
    private final Members members;
    private final Atomics atomics;
    private final Optional<InnerCalls> inner;
    private final List<Statement> statements;

    SiblingTasks(TaskGroup group, Host host, Context context) {
        this.host = host;
        members = Members.of(group, host);
        atomics = new Atomics(group.layout().updates(), host);
        inner = members.divided().map(statement -> new InnerCalls(host, statement, members.calls()));
        statements = Stream.concat(members.window().stream(), members.divided().stream())
                .toList();
        atomics.obstacle(context).ifPresent(reason -> {
            throw reason;
        });
        Stream.concat(Stream.of(members.window()), members.whole().stream())
                .filter(block -> !block.isEmpty())
                .forEach(block -> Blocks.require(block, host));
        members.whole().forEach(this::requireOwnDeclarations);
        requireLastingMemory();
    }

    @Override
    public TokenRange range() {
        return Names.range(statements);
    }

    @Override
    public boolean isInTask(int token) {
        return members.whole().stream().anyMatch(task -> Names.range(task).contains(token))
                || calls().stream().anyMatch(call -> call.range().contains(token));
    }

    @Override
    public Atomics atomics() {
        return atomics;
    }

    private List<Expression.Call> calls() {
        return inner.map(InnerCalls::calls).orElse(List.of());
    }

    /** Only a declaration in the window's own block can be moved out of a task. */
    private void requireOwnDeclarations(List<Statement> task) {
        for (Statement statement : task) {
            if (!members.window().contains(statement) && outlives(statement, Names.range(task))) {
                throw Members.tangled(statement, host);
            }
        }
    }

    /** A task may hold a pointer to a variable of an inner block, which ends before the join. */
    private void requireLastingMemory() {
        for (Statement.Compound block :
                Names.all(members.window(), Statement.Compound.class).toList()) {
            boolean startsTask = members.whole().stream()
                    .anyMatch(task ->
                            block.first() < task.get(0).first() && task.get(0).first() < block.last());
            for (Statement item : startsTask ? block.items() : List.<Statement>of()) {
                declared(item).filter(host::isInMemory).findFirst().ifPresent(variable -> {
                    throw new Declined(
                            variable.name() + " would end with its block, while a task may still use it",
                            "Declare it before the first task.");
                });
            }
        }
    }

    private static Stream<Symbol.Variable> declared(Statement statement) {
        return statement instanceof Statement.Declaration
                ? Names.variables(List.of(statement)).stream()
                        .filter(variable -> statement.range().contains(variable.token()))
                : Stream.empty();
    }

    /** Whether the statement declares something that may be needed after the range. */
    private boolean outlives(Statement statement, TokenRange range) {
        if (!(statement instanceof Statement.Declaration declaration)) {
            return false;
        }
        List<Token> later = host.code()
                .syntax()
                .tokens()
                .all()
                .subList(range.last() + 1, host.parent(statement).last() + 1);
        return declaration.declarators().isEmpty()
                || declared(statement).anyMatch(host::isInMemory)
                || declaration.declarators().stream()
                        .anyMatch(declarator -> later.stream()
                                .anyMatch(token ->
                                        token.text().equals(declarator.symbol().name())));
    }

    @Override
    public void write(Team team, Draft draft) {
        List<Statement> moved = members.window().stream()
                .filter(statement -> mustMove(statement, team))
                .toList();
        List<String> declarations = new ArrayList<>();
        moved.forEach(statement -> declarations.add(
                new Declarations(host, draft).split((Statement.Declaration) statement, range().first())));
        boolean braced = needsBraces(moved);
        List<String> added = new ArrayList<>();
        inner.ifPresent(calls -> {
            boolean alone = braced || members.divided().orElseThrow() instanceof Statement.Return;
            var results = new Results(host, calls, draft, alone ? "" : "_" + host.line(statements.get(0)));
            for (Expression.Call call : calls.calls()) {
                added.addAll(
                        team.startsLastFirst() ? 0 : added.size(),
                        results.task(call, clauses(List.of(call), List.of(), team)));
            }
            added.addAll(0, results.conditions());
            declarations.addAll(results.declarations());
        });
        Excerpt all = host.text(statements);
        if (braced) {
            draft.block(all);
        }
        draft.around(all, declarations, List.of());
        if (members.window().isEmpty()) {
            draft.around(all, team.lines(added, draft), List.of());
        } else {
            team.enclose(host.text(members.window()), added, draft);
        }
        if (team.startsLastFirst() && isPlainPair(moved)) {
            writeSwapped(moved, team, draft);
        } else {
            members.whole().forEach(task -> writeTask(task, moved, team, draft));
        }
        atomics.mark(range(), draft);
    }

    private boolean mustMove(Statement statement, Team team) {
        return members.whole().stream()
                .filter(task -> task.contains(statement))
                .findFirst()
                .map(task -> outlives(statement, Names.range(task)))
                .orElseGet(() -> team.isOwn()
                        && (outlives(statement, Names.range(members.window()))
                                || declared(statement).anyMatch(atomics::update)));
    }

    /** Whether the variable still lives at the join. If not, nobody wants what a task leaves in it. */
    private boolean lasts(Symbol.Variable variable, List<Statement> moved, Team team) {
        return !range().contains(variable.token())
                || (team.isOwn() ? moved : statements)
                        .stream().flatMap(SiblingTasks::declared).anyMatch(variable::equals);
    }

    /** One statement becomes several, or gets declarations in front that should have a scope of their own. */
    private boolean needsBraces(List<Statement> moved) {
        boolean inBlock = host.parent(statements.get(0)) instanceof Statement.Compound;
        boolean declares = statements.stream().anyMatch(Statement.Declaration.class::isInstance);
        if (!inBlock && declares && (inner.isPresent() || !moved.isEmpty())) {
            throw new Declined("a label stands before the tasks, which declare variables");
        }
        boolean returns =
                members.divided().filter(Statement.Return.class::isInstance).isPresent();
        return !declares && (inner.isPresent() ? !inBlock || !returns || host.wantsDeclarationsFirst() : !inBlock);
    }

    /** Whether the members are two calls that can change places, with no comment that would be left behind. */
    private boolean isPlainPair(List<Statement> moved) {
        Excerpt text = host.text(statements);
        String lines = text.file().text().substring(text.start(), text.file().lineEnd(text.end()));
        return members.whole().equals(statements.stream().map(List::of).toList())
                && statements.size() == 2
                && statements.stream()
                        .allMatch(one -> one instanceof Statement.ExpressionStatement || moved.contains(one))
                && Names.variables(statements.subList(0, 1)).stream()
                        .filter(variable -> !host.isInMemory(variable) && !atomics.update(variable))
                        .noneMatch(variable ->
                                Names.variables(statements.subList(1, 2)).contains(variable)
                                        && Names.writes(statements, variable))
                && atomics.areAll(statements)
                && !lines.contains("/*")
                && !lines.contains("//");
    }

    private void writeSwapped(List<Statement> moved, Team team, Draft draft) {
        List<String> texts = members.whole().stream()
                .map(task -> draft.text(host.text(task)))
                .toList();
        for (int place = 0; place < 2; place++) {
            Excerpt text = host.text(members.whole().get(place));
            draft.around(
                    text,
                    List.of(clauses(members.whole().get(1 - place), moved, team).directive()),
                    List.of());
            draft.replace(text, texts.get(1 - place));
        }
    }

    private void writeTask(List<Statement> task, List<Statement> moved, Team team, Draft draft) {
        Excerpt text = host.text(task);
        draft.around(text, List.of(clauses(task, moved, team).directive()), List.of());
        if (task.size() > 1 || (task.get(0) instanceof Statement.Declaration && !moved.contains(task.get(0)))) {
            draft.block(text);
        }
    }

    /** Of the members that reuse a variable, the last one works on the variable itself, and so leaves its final value. */
    private Clauses clauses(List<? extends Node> task, List<Statement> moved, Team team) {
        var clauses = new Clauses();
        TokenRange own = Names.range(task);
        List<Node> concurrent =
                Stream.<Node>concat(members.window().stream(), calls().stream()).toList();
        for (Symbol.Variable variable : Names.variables(task)) {
            if (own.contains(variable.token())
                    && moved.stream()
                            .noneMatch(declaration -> declaration.range().contains(variable.token()))) {
                continue;
            }
            boolean usedLater = concurrent.stream()
                    .flatMap(node -> Names.uses(node, variable))
                    .anyMatch(use -> use.first() > own.last());
            if (host.isInMemory(variable)
                    || atomics.update(variable)
                    || (Names.writes(task, variable) && !usedLater && lasts(variable, moved, team))) {
                clauses.add(Clauses.Kind.SHARED, variable.name());
            } else if (Names.writes(team.isOwn() ? concurrent : task, variable)) {
                clauses.copy(variable, task);
            }
        }
        return clauses;
    }
}
