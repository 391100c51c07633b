package advise.parallel.tasks;

import advise.c.lower.Trees;
import advise.c.syntax.BinaryOperator;
import advise.c.syntax.CType;
import advise.c.syntax.Expression;
import advise.c.syntax.Node;
import advise.c.syntax.Statement;
import advise.findings.Location;
import advise.parallel.Declined;
import advise.source.Nodes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Calls that are taken out of their statement, as those of {@code return f(a) + f(b)}. The statement then runs after
 * them, on their results. C leaves the order of operands open, so that is one of the orders that it allows.
 */
final class InnerCalls {
    /** A call runs only if the condition has this truth value. */
    record Test(Expression condition, boolean wanted) {}

    private final Host host;
    private final Statement statement;
    private final List<Expression.Call> calls;

    /** {@code places} are those of the calls. */
    InnerCalls(Host host, Statement statement, List<Location> places) {
        this.host = host;
        this.statement = statement;
        calls = places.stream().map(this::callAt).toList();
        boolean divisible = !(statement instanceof Statement.Loop)
                && Nodes.all(evaluated(), Node.class).noneMatch(this::isInTheWay)
                && Names.variables(calls).stream()
                        .noneMatch(variable -> statement.range().contains(variable.token()))
                && calls.stream()
                        .flatMap(call -> tests(call).stream())
                        .noneMatch(test -> Trees.hasEffects(test.condition()));
        if (!divisible) {
            throw indivisible();
        }
    }

    List<Expression.Call> calls() {
        return calls;
    }

    private Expression.Call callAt(Location place) {
        List<Expression.Call> found = Nodes.all(evaluated(), Expression.Call.class)
                .filter(call -> host.tokensAt(place).contains(call.first()))
                .toList();
        if (found.size() != 1) {
            throw indivisible();
        }
        return found.get(0);
    }

    private Node evaluated() {
        return statement instanceof Statement.If choice
                ? choice.condition()
                : statement instanceof Statement.Switch choice ? choice.value() : statement;
    }

    /** Whether the node is an effect or an earlier initializer that would change places with a call. */
    private boolean isInTheWay(Node node) {
        boolean around = calls.stream().anyMatch(call -> node.first() <= call.first() && call.last() <= node.last());
        boolean inside = calls.stream().anyMatch(call -> call.range().contains(node.first()));
        boolean comesFirst = node instanceof Statement.Declarator declarator
                && declarator
                        .initializer()
                        .filter(value -> !host.isSettled(value))
                        .isPresent()
                && calls.stream().noneMatch(call -> node.range().contains(call.first()))
                && calls.stream().anyMatch(call -> node.last() < call.first());
        return comesFirst
                || node instanceof Expression.StatementExpression
                || (!around && (Names.target(node).isPresent() || (node instanceof Expression.Call && !inside)));
    }

    /** Outermost first. */
    List<Test> tests(Expression.Call call) {
        List<Test> tests = new ArrayList<>();
        for (Node outer : Nodes.around(call, statement)) {
            if (outer instanceof Expression.Conditional choice
                    && !choice.condition().range().contains(call.first())) {
                Expression then = choice.then().orElseThrow(this::indivisible);
                tests.add(new Test(choice.condition(), then.range().contains(call.first())));
            } else if (outer instanceof Expression.Binary operation
                    && operation.operator().isLogical()
                    && operation.right().range().contains(call.first())) {
                tests.add(new Test(operation.left(), operation.operator() == BinaryOperator.AND));
            }
        }
        return tests;
    }

    /** Declares a variable, or an array, for the result of a call. */
    String declaration(Expression.Call call, String declarator) {
        if (call.type() instanceof CType.VoidType || call.type().isVariablyModified()) {
            throw indivisible();
        }
        return host.code().syntax().functions().stream()
                        .filter(function -> call.function().equals(Optional.of(function.symbol())))
                        .flatMap(function -> Signature.resultType(function, host.code()).stream())
                        .map(type -> Signature.declare(type, declarator))
                        .findFirst()
                        .orElseGet(() -> "__typeof__(" + host.text(call).oneLine() + ") " + declarator)
                + ";";
    }

    Declined indivisible() {
        return new Declined(
                "the call cannot be taken out of the statement at line " + host.line(statement),
                "Give it, and any argument with an effect, a statement of its own.");
    }
}
