package advise.c.trace.walks;

import advise.c.syntax.BinaryOperator;
import advise.c.syntax.Expression;
import advise.c.syntax.Node;
import advise.c.syntax.Symbol;
import java.util.Optional;

/** An assignment such as {@code i += 2} or {@code p = p - n}, by an integer amount. */
record Increment(int sign, Expression amount) {

    static Optional<Increment> of(Node change, Symbol.Variable variable) {
        if (!(change instanceof Expression.Assignment assignment)) {
            return Optional.empty();
        } else if (assignment.operator().isPresent()) {
            return of(assignment.operator().get(), assignment.right());
        }
        return assignment.right().unwrapped() instanceof Expression.Binary sum
                        && sum.left().unwrapped() instanceof Expression.Name name
                        && name.symbol().equals(variable)
                ? of(sum.operator(), sum.right())
                : Optional.empty();
    }

    private static Optional<Increment> of(BinaryOperator operator, Expression amount) {
        return amount.type().isInteger() && (operator == BinaryOperator.ADD || operator == BinaryOperator.SUBTRACT)
                ? Optional.of(new Increment(operator == BinaryOperator.ADD ? 1 : -1, amount))
                : Optional.empty();
    }
}
