package advise.c.parse;

import advise.c.syntax.BinaryOperator;
import advise.c.syntax.CType;
import advise.c.syntax.CType.Rank;
import advise.c.syntax.Constants;
import advise.c.syntax.Expression;
import advise.c.syntax.Qualifiers;
import advise.c.syntax.Types;

/** C's rules for the type of an operator's result: promotions, the usual arithmetic conversions and {@code ?:}. */
final class Conversions {
    private Conversions() {}

    /** The type of a value after the integer promotions, which take a bit-field by its width. */
    static CType promoted(Expression operand) {
        if (operand.type() instanceof CType.Int integer
                && integer.rank() != Rank.BIT_PRECISE
                && operand.unwrapped() instanceof Expression.Member member) {
            long width = member.field().width().orElse(Long.MAX_VALUE);
            if (width <= Integer.SIZE) {
                return CType.Int.of(Rank.INT, width < Integer.SIZE || integer.signed());
            }
        }
        return promoted(operand.type().decayed());
    }

    private static CType promoted(CType type) {
        if (type instanceof CType.Int integer && integer.rank() != Rank.BIT_PRECISE) {
            return integer.bits() < Integer.SIZE ? Types.INT : CType.Int.of(integer.rank(), integer.signed());
        }
        return type instanceof CType.Bool ? Types.INT : type;
    }

    static CType operationType(BinaryOperator operator, Expression left, Expression right) {
        if (operator.isLogical()) {
            return Types.INT;
        }
        CType a = promoted(left);
        CType b = promoted(right);
        if (a instanceof CType.Pointer || a instanceof CType.Vector) {
            return a;
        } else if (b instanceof CType.Pointer || b instanceof CType.Vector) {
            return b;
        }
        return operator.isShift() ? a : common(a, b);
    }

    static CType resultType(BinaryOperator operator, CType operation, Expression left, Expression right) {
        if (operator.isComparison()) {
            return truthType(operation);
        }
        boolean difference = operator == BinaryOperator.SUBTRACT
                && left.type().decayed() instanceof CType.Pointer
                && right.type().decayed() instanceof CType.Pointer;
        return difference ? Types.LONG : operation;
    }

    /** What comparing values of a type gives: {@code int}, or for vectors a mask of signed elements. */
    static CType truthType(CType compared) {
        if (!(compared instanceof CType.Vector vector)) {
            return Types.INT;
        }
        Rank rank = switch ((int) Constants.sizeOf(vector.element()).orElse(0)) {
            case 1 -> Rank.CHAR;
            case 2 -> Rank.SHORT;
            case 8 -> Rank.LONG;
            case 16 -> Rank.INT128;
            default -> Rank.INT;
        };
        return new CType.Vector(CType.Int.of(rank, true), vector.length(), Qualifiers.NONE);
    }

    /** The usual arithmetic conversions, of promoted types. */
    static CType common(CType a, CType b) {
        if (!a.isArithmetic() || !b.isArithmetic()) {
            return Types.UNKNOWN;
        } else if (a instanceof CType.Complex || b instanceof CType.Complex) {
            return new CType.Complex(common(realPart(a), realPart(b)), Qualifiers.NONE);
        } else if (a instanceof CType.Floating x && b instanceof CType.Floating y) {
            return x.precision().compareTo(y.precision()) >= 0 ? a : b;
        } else if (a instanceof CType.Int x && b instanceof CType.Int y) {
            return commonInteger(x, y);
        }
        return a instanceof CType.Floating ? a : b;
    }

    static CType realPart(CType type) {
        return type instanceof CType.Complex complex ? complex.part() : type;
    }

    private static CType commonInteger(CType.Int a, CType.Int b) {
        if (a.bits() != b.bits()) {
            return a.bits() > b.bits() ? a : b;
        }
        Rank rank = a.rank().compareTo(b.rank()) >= 0 ? a.rank() : b.rank();
        return new CType.Int(rank, a.bits(), a.signed() && b.signed(), 0, Qualifiers.NONE);
    }

    static CType conditionalType(Expression then, Expression otherwise) {
        CType a = promoted(then);
        CType b = promoted(otherwise);
        if (a instanceof CType.VoidType || b instanceof CType.VoidType) {
            return Types.VOID;
        } else if (a instanceof CType.Unknown || b instanceof CType.Unknown) {
            return Types.UNKNOWN;
        } else if (a.isArithmetic() && b.isArithmetic()) {
            return common(a, b);
        } else if (a instanceof CType.Pointer x && b instanceof CType.Pointer y) {
            return isNullPointer(otherwise) ? a : isNullPointer(then) ? b : commonPointer(x.target(), y.target());
        }
        return a.isArithmetic() ? b : a;
    }

    private static CType commonPointer(CType a, CType b) {
        boolean differ = Compatibility.of(a.unqualified(), b.unqualified()) == Compatibility.Answer.NO;
        CType target = differ ? Types.VOID : a.isComplete() ? a : b;
        return target.with(a.qualifiers().plus(b.qualifiers())).pointer();
    }

    private static boolean isNullPointer(Expression expression) {
        Expression plain = expression.unwrapped();
        if (plain instanceof Expression.Cast cast) {
            return Compatibility.same(cast.type(), Types.VOID.pointer())
                    && Constants.fold(cast.operand()).orElse(1) == 0;
        }
        // The only literal of pointer type is nullptr.
        return plain instanceof Expression.Literal;
    }
}
