package advise.parallel.draft;

import advise.c.syntax.BinaryOperator;
import advise.c.syntax.Constants;
import advise.c.syntax.Expression;
import advise.c.syntax.Statement;
import advise.c.syntax.Symbol;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * A header of the form {@code for (...; index relation bound; index += stride)} whose body does not assign the index.
 *
 * @param start present if the first clause does nothing but set the index
 * @param relation with the index on its left
 * @param step the stride, if it is a constant
 */
public record Counted(
        Statement.For loop,
        Symbol.Variable index,
        Optional<Expression> start,
        BinaryOperator relation,
        Expression bound,
        OptionalLong step) {
    private static final Map<BinaryOperator, BinaryOperator> MIRRORED = Map.of(
            BinaryOperator.LESS, BinaryOperator.GREATER,
            BinaryOperator.GREATER, BinaryOperator.LESS,
            BinaryOperator.LESS_EQUAL, BinaryOperator.GREATER_EQUAL,
            BinaryOperator.GREATER_EQUAL, BinaryOperator.LESS_EQUAL,
            BinaryOperator.NOT_EQUAL, BinaryOperator.NOT_EQUAL);

    public static Optional<Counted> of(Statement statement) {
        if (!(statement instanceof Statement.For loop)
                || !(loop.condition().map(Expression::unwrapped).orElse(null) instanceof Expression.Binary test)
                || !MIRRORED.containsKey(test.operator())) {
            return Optional.empty();
        }
        return loop.step()
                .flatMap(Assigned::target)
                .flatMap(Assigned::variable)
                .filter(index -> Assigned.is(test.left(), index) != Assigned.is(test.right(), index)
                        && !Assigned.assigns(loop.body(), index))
                .map(index -> {
                    boolean left = Assigned.is(test.left(), index);
                    return new Counted(
                            loop,
                            index,
                            start(loop.start(), index),
                            left ? test.operator() : MIRRORED.getOrDefault(test.operator(), test.operator()),
                            left ? test.right() : test.left(),
                            step(loop.step().orElseThrow()));
                });
    }

    private static Optional<Expression> start(Statement clause, Symbol.Variable index) {
        if (clause instanceof Statement.Declaration declaration
                && declaration.declarators().size() == 1
                && declaration.declarators().get(0).symbol().equals(index)) {
            return declaration
                    .declarators()
                    .get(0)
                    .initializer()
                    .filter(Expression.class::isInstance)
                    .map(Expression.class::cast);
        }
        return clause instanceof Statement.ExpressionStatement simple
                        && simple.expression() instanceof Expression.Assignment assignment
                        && assignment.operator().isEmpty()
                        && Assigned.is(assignment.left(), index)
                ? Optional.of(assignment.right())
                : Optional.empty();
    }

    private static OptionalLong step(Expression clause) {
        if (clause instanceof Expression.IncDec step) {
            return OptionalLong.of(step.increment() ? 1 : -1);
        }
        Expression.Assignment assignment = (Expression.Assignment) clause;
        int sign = assignment
                .operator()
                .map(operator -> operator == BinaryOperator.ADD ? 1 : operator == BinaryOperator.SUBTRACT ? -1 : 0)
                .orElse(0);
        return Constants.fold(assignment.right()).stream()
                .map(amount -> sign * amount)
                .filter(amount -> amount != 0)
                .findFirst();
    }

    private static boolean isLiteral(Expression expression, LoopCode code) {
        return expression instanceof Expression.Literal
                && code.code().isWritten(expression.first())
                && Constants.fold(expression).isPresent();
    }

    /** Whether no macro or enumerator has a part in the step, so that it is the same in every build. */
    public boolean hasLiteralStep(LoopCode code) {
        return !(loop.step().orElseThrow() instanceof Expression.Assignment move) || isLiteral(move.right(), code);
    }

    public boolean ascends() {
        return relation == BinaryOperator.LESS || relation == BinaryOperator.LESS_EQUAL;
    }

    public boolean isStrict() {
        return relation != BinaryOperator.LESS_EQUAL && relation != BinaryOperator.GREATER_EQUAL;
    }

    /** The distance from start to end, as C. It is the number of iterations if it is positive and the step is 1 or -1. */
    public Optional<String> span(LoopCode code) {
        boolean up = ascends() || (relation == BinaryOperator.NOT_EQUAL && step.orElse(1) > 0);
        return start.map(first -> {
            Expression low = up ? first : bound;
            Expression top = up ? bound : first;
            long more = isStrict() ? 0 : 1;
            if (top instanceof Expression.Binary less
                    && less.operator() == BinaryOperator.SUBTRACT
                    && isLiteral(less.right(), code)) {
                more -= Constants.fold(less.right()).orElseThrow();
                top = less.left();
            }
            String high = code.operand(top);
            boolean literal = isLiteral(low, code);
            more -= literal ? Constants.fold(low).orElseThrow() : 0;
            String span = high
                    + (literal ? "" : " - " + code.operand(low))
                    + (more == 0 ? "" : (more > 0 ? " + " : " - ") + Math.abs(more));
            return span.equals(high) ? span : "(" + span + ")";
        });
    }
}
