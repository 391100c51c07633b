package advise.parallel.speculation;

import advise.c.lower.Naming;
import advise.c.lower.Trees;
import advise.c.syntax.BinaryOperator;
import advise.c.syntax.CType;
import advise.c.syntax.Constants;
import advise.c.syntax.Expression;
import advise.c.syntax.Statement;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Turns a statement that adds to a sum, or raises a maximum, into an update that waits for the chunk's turn. The updates
 * are applied in their order, so a floating-point sum keeps its bits. Any other use of the data stays right, only slow.
 *
 * @param names the data that the runs showed to be only updated
 */
record Reductions(Accesses accesses, Set<String> names) {
    /** What the rewritten statement still evaluates; none is left of {@code x++}. */
    record Rest(Expression target, List<Expression> operands) {}

    Optional<Rest> rewrite(Statement statement) {
        if (statement instanceof Statement.If choice) {
            return extreme(choice);
        }
        Optional<Expression> update = expression(statement);
        return update.filter(Expression.IncDec.class::isInstance)
                .flatMap(step -> count((Expression.IncDec) step))
                .or(() -> assignment(statement).flatMap(this::sum));
    }

    private Optional<Rest> count(Expression.IncDec step) {
        if (!isReduced(step.operand())) {
            return Optional.empty();
        }
        accesses.write(
                "ADVISE_REDUCE", step, step.operand(), step.increment() ? ", ADVISE_ADD, 1" : ", ADVISE_SUBTRACT, 1");
        accesses.out().replace(step.prefix() ? step.first() : step.last(), "");
        return Optional.of(new Rest(step.operand(), List.of()));
    }

    private Optional<Rest> sum(Expression.Assignment assignment) {
        if (assignment.operator().isPresent()) {
            return sum(assignment, assignment.operator().get(), assignment.right(), assignment.operationType());
        }
        return assignment.right() instanceof Expression.Binary binary && isSame(binary.left(), assignment.left())
                ? sum(assignment, binary.operator(), binary.right(), binary.operationType())
                : Optional.empty();
    }

    private Optional<Rest> sum(Expression.Assignment update, BinaryOperator operator, Expression operand, CType type) {
        Expression target = update.left();
        boolean adds = operator == BinaryOperator.ADD;
        boolean exact = fits(type)
                && type.isInteger() == target.type().isInteger()
                && (type.isInteger()
                        || !operand.type().isInteger()
                        || Constants.sizeOf(type).orElse(0) == Double.BYTES);
        if (!(adds || operator == BinaryOperator.SUBTRACT) || !exact || !isReduced(target)) {
            return Optional.empty();
        }
        boolean product = !type.isInteger() && mayFuse(operand);
        return Optional.of(
                emit(product ? "ADVISE_REDUCE_PRODUCT" : "ADVISE_REDUCE", update, adds ? "ADD" : "SUBTRACT", operand));
    }

    /** gcc also fuses a product that comes through a variable or an inlined call. */
    private static boolean mayFuse(Expression operand) {
        return !(operand.unwrapped() instanceof Expression.Literal)
                && !operand.type().isInteger();
    }

    private Optional<Rest> extreme(Statement.If choice) {
        Optional<Expression.Assignment> update = assignment(choice.then())
                .filter(found -> choice.otherwise().isEmpty()
                        && found.operator().isEmpty()
                        && isReduced(found.left())
                        && found.right()
                                .type()
                                .unqualified()
                                .equals(found.left().type().unqualified()));
        if (update.isEmpty()
                || !(choice.condition().unwrapped() instanceof Expression.Binary test)
                || !test.operator().spelling().matches("[<>]")) {
            return Optional.empty();
        }
        Expression.Assignment set = update.get();
        boolean candidateFirst = isSame(test.left(), set.right()) && isSame(test.right(), set.left());
        if (!candidateFirst && !(isSame(test.left(), set.left()) && isSame(test.right(), set.right()))) {
            return Optional.empty();
        }
        accesses.out().drop(choice.first(), choice.then().first() - 1);
        return Optional.of(emit(
                "ADVISE_REDUCE",
                set,
                candidateFirst == test.operator().spelling().equals(">") ? "MAX" : "MIN",
                set.right()));
    }

    private Rest emit(String macro, Expression.Assignment update, String how, Expression operand) {
        accesses.write(macro, update, update.left(), ", ADVISE_" + how + ",");
        accesses.out().drop(update.operatorToken(), operand.first() - 1);
        return new Rest(update.left(), List.of(operand));
    }

    private boolean isReduced(Expression target) {
        return names.contains(Naming.nameOf(target)) && fits(target.type()) && !accesses.isOwn(target);
    }

    private static boolean fits(CType type) {
        long size = Constants.sizeOf(type).orElse(0);
        return (type instanceof CType.Int || type instanceof CType.Floating)
                && (size == Integer.BYTES || size == Long.BYTES);
    }

    private boolean isSame(Expression one, Expression other) {
        var tokens = accesses.original().tokens();
        return !Trees.hasEffects(one)
                && tokens.spelling(one.unwrapped().range())
                        .equals(tokens.spelling(other.unwrapped().range()));
    }

    private static Optional<Expression.Assignment> assignment(Statement statement) {
        return expression(statement)
                .filter(Expression.Assignment.class::isInstance)
                .map(Expression.Assignment.class::cast);
    }

    private static Optional<Expression> expression(Statement statement) {
        if (statement instanceof Statement.Compound block && block.items().size() == 1) {
            return expression(block.items().get(0));
        }
        return statement instanceof Statement.ExpressionStatement simple
                ? Optional.of(simple.expression().unwrapped())
                : Optional.empty();
    }
}
