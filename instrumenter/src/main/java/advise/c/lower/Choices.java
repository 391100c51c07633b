package advise.c.lower;

import advise.c.syntax.BinaryOperator;
import advise.c.syntax.CType;
import advise.c.syntax.Constants;
import advise.c.syntax.Expression;
import advise.c.syntax.Types;
import advise.model.Expr;
import advise.model.Operator;
import advise.model.Type;
import java.util.OptionalLong;
import java.util.function.Supplier;

/** Lowers {@code &&}, {@code ||} and {@code ?:}: as operations where their arms emit nothing, and else as blocks. */
final class Choices {
    private final Body body;

    Choices(Body body) {
        this.body = body;
    }

    /** Whether it is a choice with an arm that emits instructions. */
    static boolean needsBlocks(Expression expression) {
        boolean choice = expression instanceof Expression.Conditional
                || (expression instanceof Expression.Binary binary
                        && binary.operator().isLogical());
        return choice && expression.operands().stream().skip(1).anyMatch(Choices::emits);
    }

    /** Whether lowering it may emit instructions. */
    static boolean emits(Expression expression) {
        return Trees.any(
                expression,
                node -> Trees.assigns(node)
                        || node instanceof Expression.Comma
                        || node instanceof Expression.CompoundLiteral
                        || (node instanceof Expression.SizeOf size
                                && !size.operands().isEmpty())
                        || (node instanceof Expression.Cast cast
                                && !cast.typeName().sizes().isEmpty())
                        || (node instanceof Expression.Conditional choice
                                && choice.then().isEmpty())
                        || (node instanceof Expression.Call call && Builtins.startsList(call)));
    }

    Expr value(Expression expression) {
        return expression instanceof Expression.Conditional choice
                ? conditional(choice)
                : logical((Expression.Binary) expression);
    }

    void effect(Expression expression) {
        Expression condition = expression.operands().get(0);
        Expr test = body.values.value(condition);
        if (expression instanceof Expression.Conditional choice) {
            fork(condition, test, () -> choice.then().ifPresent(this::unused), () -> unused(choice.otherwise()));
        } else {
            Expression.Binary binary = (Expression.Binary) expression;
            shortCircuit(binary, test, () -> unused(binary.right()), () -> {});
        }
    }

    private void unused(Expression arm) {
        body.values.effect(arm, false);
    }

    private Expr logical(Expression.Binary binary) {
        Expr left = body.values.value(binary.left());
        if (!needsBlocks(binary)) {
            return Arithmetic.apply(
                    binary.operator(), Types.INT, left, body.values.value(binary.right()), body.geometry);
        }
        Expr.Scalar result = body.temporary(Type.I32, binary.first());
        Expr decided = ModelTypes.integer(binary.operator() == BinaryOperator.OR ? 1 : 0, Type.I32);
        shortCircuit(
                binary,
                left,
                () -> body.assign(result, truth(body.values.value(binary.right()))),
                () -> body.assign(result, decided));
        return result;
    }

    private static Expr truth(Expr value) {
        return ModelTypes.operation(Type.I32, Operator.NOT_EQUAL, value, new Expr.Constant(value.type(), "0"));
    }

    private void shortCircuit(Expression.Binary binary, Expr left, Runnable undecided, Runnable decided) {
        boolean and = binary.operator() == BinaryOperator.AND;
        fork(binary.left(), left, and ? undecided : decided, and ? decided : undecided);
    }

    private Expr conditional(Expression.Conditional choice) {
        CType type = choice.type().decayed();
        OptionalLong known = Constants.fold(choice.condition());
        if (known.isPresent() && !body.geometry.formulas().followsFromMacros(choice.condition())) {
            return body.values.valueAs(
                    known.getAsLong() == 0 ? choice.otherwise() : choice.then().orElse(choice.condition()), type);
        }
        Expr tested = body.values.value(choice.condition());
        Expr test = choice.then().isEmpty() ? body.keep(tested, choice.first()) : tested;
        Supplier<Expr> then = () -> choice.then()
                .map(arm -> body.values.valueAs(arm, type))
                .orElseGet(() -> ModelTypes.convert(test, ModelTypes.of(type)));
        Supplier<Expr> otherwise = () -> body.values.valueAs(choice.otherwise(), type);
        if (!needsBlocks(choice)) {
            return ModelTypes.operation(ModelTypes.of(type), Operator.SELECT, test, then.get(), otherwise.get());
        }
        Expr.Scalar result = body.temporary(ModelTypes.of(type), choice.first());
        fork(
                choice.condition(),
                test,
                () -> body.assign(result, then.get()),
                () -> body.assign(result, otherwise.get()));
        return result;
    }

    private void fork(Expression condition, Expr test, Runnable whenTrue, Runnable whenFalse) {
        Graph graph = body.graph;
        int counter = graph.counter;
        Graph.Vertex first = graph.vertex();
        Graph.Vertex second = graph.vertex();
        Graph.Vertex join = graph.vertex();
        graph.branch(body.statement, test, first, second);
        // A constant condition stays one, since the code that it rules out may not link.
        OptionalLong known = Constants.fold(condition);
        int firstCounter = enter(first, known.orElse(0) != 0, counter);
        whenTrue.run();
        graph.jump(join);
        int secondCounter = enter(second, known.orElse(1) == 0, counter);
        whenFalse.run();
        graph.counter = counter;
        graph.enter(join);
        if (known.isEmpty()) {
            body.probe(new Probe.Fork(condition, firstCounter, secondCounter));
        }
    }

    /** Returns the counter of an arm. One that is always taken needs none of its own. */
    private int enter(Graph.Vertex arm, boolean always, int counter) {
        if (!always) {
            return body.graph.enterCounted(arm);
        }
        body.graph.counter = counter;
        body.graph.enter(arm);
        return counter;
    }
}
