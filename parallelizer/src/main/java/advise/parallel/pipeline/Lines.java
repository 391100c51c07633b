package advise.parallel.pipeline;

import advise.c.syntax.Expression;
import advise.c.syntax.Node;
import advise.c.syntax.Statement;
import advise.c.syntax.Symbol;
import advise.findings.Staging;
import advise.parallel.Declined;
import advise.parallel.draft.Draft;
import advise.parallel.draft.LoopCode;
import advise.parallel.draft.Slot;
import advise.source.Nodes;
import advise.units.LineBuffers;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Gives each worker its own buffer for {@code getline}. The program's stays as it was, so it may only be freed or reused afterwards. */
record Lines(LoopCode loop, Expression.Call reader) {
    static void give(Staging staging, Draft draft) {
        Set<String> names = staging.variables().stream()
                .filter(owned -> owned.flow() == Staging.Flow.LINE)
                .map(Staging.Owned::name)
                .collect(Collectors.toSet());
        if (names.isEmpty()) {
            return;
        }
        List<Expression.Call> readers =
                calls(draft.loop().statement(), LineBuffers.READERS).toList();
        var lines = new Lines(draft.loop(), readers.get(0));
        Symbol line = lines.argument(0);
        Symbol size = lines.argument(1);
        if (readers.size() > 1 || !names.equals(Set.of(line.name(), size.name())) || !lines.comesFirst(line)) {
            throw declined();
        }
        lines.requireOwn(line, true);
        lines.requireOwn(size, false);
        draft.add(Slot.REGION_CLAUSE, "private(" + line.name() + ")", "private(" + size.name() + ")");
        List<String> empty = List.of(line.name() + " = NULL;", size.name() + " = 0;");
        draft.add(Slot.SETUP, empty);
        draft.add(Slot.TEARDOWN, "__builtin_free(" + line.name() + ");");
        // Without OpenMP these are the program's own variables.
        draft.add(Slot.TEARDOWN, empty);
    }

    private Symbol argument(int index) {
        if (reader.arguments().get(index).unwrapped() instanceof Expression.AddressOf address
                && address.operand().unwrapped() instanceof Expression.Name name
                && name.symbol() instanceof Symbol.Variable variable
                && variable.storage() == Symbol.Storage.AUTOMATIC) {
            return variable;
        }
        throw declined();
    }

    /** Whether each iteration reads its own line before it uses one. */
    private boolean comesFirst(Symbol line) {
        Statement body = loop.statement().body();
        boolean always = body.range().contains(reader.first())
                ? loop.alwaysRuns(reader, body)
                : !(loop.statement() instanceof Statement.DoWhile)
                        && loop.test().range().contains(reader.first())
                        && !loop.spelling(loop.test()).matches(".*(\\|\\||\\?).*");
        return always
                && uses(loop.statement(), line)
                        .allMatch(use -> reader.range().contains(use.first())
                                || (use.first() > reader.last() && body.range().contains(use.first())));
    }

    private void requireOwn(Symbol variable, boolean readable) {
        Node function = loop.function();
        boolean escapes = Nodes.all(function, Expression.AddressOf.class)
                .anyMatch(address -> names(address.operand(), variable) && !isIn(address, LineBuffers.READERS));
        boolean changes = Stream.concat(
                        Nodes.all(loop.statement(), Expression.Assignment.class).map(Expression.Assignment::left),
                        Nodes.all(loop.statement(), Expression.IncDec.class).map(Expression.IncDec::operand))
                .anyMatch(target -> names(target, variable));
        boolean usedLater = uses(function, variable)
                .filter(use -> use.first() > (readable ? loop.statement().last() : reader.last()) || comesRound(use))
                .anyMatch(use -> !isIn(use, LineBuffers.READERS + "|free")
                        && !isNullTest(use)
                        && !isAssigned(use)
                        && !followsOtherReader(use));
        if (escapes || changes || usedLater) {
            throw declined();
        }
    }

    /** Whether it stands before the loop in an outer one, in which the variable is not made anew. */
    private boolean comesRound(Expression.Name use) {
        return use.first() < loop.statement().first()
                && Nodes.around(loop.statement(), loop.function()).stream()
                        .anyMatch(outer -> outer instanceof Statement.Loop
                                && outer.range().contains(use.first())
                                && !outer.range().contains(use.symbol().token()));
    }

    /** Whether the only way from the loop to the use leads past another call that reads a line into the variable. */
    private boolean followsOtherReader(Expression.Name use) {
        return calls(loop.function(), LineBuffers.READERS)
                .filter(call -> call.last() < use.first()
                        && (call.first() > loop.statement().last()
                                || use.first() < loop.statement().first())
                        && uses(call, use.symbol()).findAny().isPresent())
                .anyMatch(call -> {
                    List<Node> around = Nodes.around(call, loop.function()).stream()
                            .filter(Statement.class::isInstance)
                            .toList();
                    Node parent = around.get(around.size() - 2);
                    Node scope = parent instanceof Statement.Compound ? parent : around.get(around.size() - 1);
                    return scope.range().contains(use.first());
                });
    }

    private boolean isAssigned(Expression.Name use) {
        return Nodes.all(loop.function(), Expression.Assignment.class)
                .anyMatch(assignment -> assignment.operator().isEmpty()
                        && assignment.left().range().equals(use.range()));
    }

    /** As in {@code if (line) free(line);}. */
    private boolean isNullTest(Expression.Name use) {
        return Nodes.all(loop.function(), Statement.If.class)
                .anyMatch(choice -> choice.condition().range().contains(use.first())
                        && choice.otherwise().isEmpty()
                        && loop.spelling(choice.then()).matches("(\\{ ?)?free ?\\( ?\\w+ ?\\) ?;( ?})?"));
    }

    private boolean isIn(Node node, String callees) {
        return calls(loop.function(), callees).anyMatch(call -> call.range().contains(node.first()));
    }

    private static boolean names(Expression expression, Symbol variable) {
        return expression.unwrapped() instanceof Expression.Name name
                && name.symbol().equals(variable);
    }

    private static Stream<Expression.Name> uses(Node code, Symbol variable) {
        return Nodes.all(code, Expression.Name.class).filter(name -> names(name, variable));
    }

    private static Stream<Expression.Call> calls(Node code, String callees) {
        return Nodes.all(code, Expression.Call.class)
                .filter(call -> call.function()
                        .filter(callee -> callee.name().matches(callees))
                        .isPresent());
    }

    private static Declined declined() {
        return new Declined(
                "each thread needs its own buffer for getline",
                "Call it first in each iteration, with local variables that nothing else changes or reads afterwards.");
    }
}
