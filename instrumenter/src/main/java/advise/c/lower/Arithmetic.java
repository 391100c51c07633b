package advise.c.lower;

import advise.c.syntax.BinaryOperator;
import advise.c.syntax.CType;
import advise.c.syntax.Types;
import advise.model.Expr;
import advise.model.Operator;
import advise.model.Stride;
import advise.model.Type;

/** C's binary operators as operations of the model, with their conversions spelled out. */
final class Arithmetic {
    private Arithmetic() {}

    /** Applies an operator that is done in {@code within}; the result is of that type or, for a test, an int. */
    static Expr apply(BinaryOperator operator, CType within, Expr left, Expr right, Geometry geometry) {
        Type type = ModelTypes.of(within);
        if (operator.isLogical()) {
            return ModelTypes.operation(Type.I32, of(operator), left, right);
        }
        if (type == Type.POINTER && !operator.isComparison()) {
            return onPointer(operator, left, right, geometry.arithmetic(within));
        }
        Type result = operator.isComparison() && type != Type.OTHER ? Type.I32 : type;
        return ModelTypes.operation(
                result,
                of(operator),
                ModelTypes.convert(left, type),
                operator.isShift() ? right : ModelTypes.convert(right, type));
    }

    /** {@code ++} or {@code --}, in the promoted type. */
    static Expr step(Expr value, CType type, boolean up, Geometry geometry) {
        boolean narrow =
                type instanceof CType.Bool || (type instanceof CType.Int integer && integer.bits() < Integer.SIZE);
        BinaryOperator operator = up ? BinaryOperator.ADD : BinaryOperator.SUBTRACT;
        return apply(operator, narrow ? Types.INT : type, value, ModelTypes.integer(1, Type.I32), geometry);
    }

    private static Expr onPointer(BinaryOperator operator, Expr left, Expr right, Stride stride) {
        if (operator == BinaryOperator.ADD) {
            return right.type() == Type.POINTER
                    ? new Expr.Element(right, left, stride)
                    : new Expr.Element(left, right, stride);
        }
        return right.type() == Type.POINTER
                ? ModelTypes.operation(Type.I64, Operator.SUBTRACT, left, right)
                : new Expr.Element(left, negated(ModelTypes.convert(right, Type.I64)), stride);
    }

    private static Expr negated(Expr index) {
        Expr negation = ModelTypes.operation(Type.I64, Operator.NEGATE, index);
        if (index instanceof Expr.Constant constant && constant.text().matches("\\d{1,18}")) {
            Expr.Constant folded = ModelTypes.integer(-Long.parseLong(constant.text()), Type.I64);
            return constant.formula() == null ? folded : folded.from(negation);
        }
        return negation;
    }

    /** The model's operators have the names of C's. */
    private static Operator of(BinaryOperator operator) {
        return Operator.valueOf(operator.name());
    }
}
