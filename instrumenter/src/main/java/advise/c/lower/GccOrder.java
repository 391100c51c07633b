package advise.c.lower;

import advise.c.syntax.BinaryOperator;
import advise.c.syntax.CType;
import advise.c.syntax.Constants;
import advise.c.syntax.Expression;
import java.util.Optional;
import java.util.Set;

/** The places where gcc's order of evaluation, which C leaves open, would change once a plain load has an event. */
public final class GccOrder {
    private static final Set<BinaryOperator> ARITHMETIC = Set.of(BinaryOperator.ADD, BinaryOperator.MULTIPLY);
    private static final Set<BinaryOperator> BITWISE =
            Set.of(BinaryOperator.BIT_AND, BinaryOperator.BIT_OR, BinaryOperator.BIT_XOR);

    private GccOrder() {}

    /** The right side of {@code a[f()] += g} comes first only if it has side effects. */
    public static boolean findsTargetFirst(Expression store) {
        return store instanceof Expression.Assignment update
                && update.operator().isPresent()
                && Trees.any(update.left(), Expression.Call.class::isInstance)
                && !Trees.hasEffects(update.right());
    }

    /** A variable that needs no conversion is moved to the right of what it meets: in {@code g + f()}, f runs first. */
    static Optional<Expression.Name> loadedLate(Expression.Binary binary) {
        BinaryOperator operator = binary.operator();
        CType within = binary.operationType();
        Expression left = binary.left().unwrapped();
        while (left instanceof Expression.Cast cast
                && isAlike(cast.type(), cast.operand().type())) {
            left = cast.operand().unwrapped();
        }
        if (!(left instanceof Expression.Name name)
                || !name.type().isScalar()
                || name.type().qualifiers().isAtomic()) {
            return Optional.empty();
        }
        boolean narrows = operator.isComparison() || BITWISE.contains(operator);
        boolean swaps = narrows || (ARITHMETIC.contains(operator) && within.isArithmetic());
        boolean unconverted = isAlike(name.type(), within)
                || (narrows
                        && name.type()
                                .unqualified()
                                .equals(binary.right().type().unqualified()));
        return swaps && unconverted && Trees.hasEffects(binary.right()) ? Optional.of(name) : Optional.empty();
    }

    private static boolean isAlike(CType one, CType other) {
        return one instanceof CType.Floating == other instanceof CType.Floating
                && Constants.sizeOf(one).equals(Constants.sizeOf(other));
    }
}
