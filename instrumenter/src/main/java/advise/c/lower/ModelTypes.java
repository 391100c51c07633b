package advise.c.lower;

import advise.c.syntax.CType;
import advise.c.syntax.Expression;
import advise.model.Expr;
import advise.model.Operator;
import advise.model.Type;
import java.util.List;

/** C's types and implicit conversions in the terms of the model. */
final class ModelTypes {
    private ModelTypes() {}

    static Type of(CType type) {
        if (type instanceof CType.Int integer) {
            return integer(integer);
        } else if (type instanceof CType.Floating floating) {
            return switch (floating.precision()) {
                case FLOAT -> Type.F32;
                case DOUBLE -> Type.F64;
                default -> Type.WIDE_FLOAT;
            };
        } else if (type instanceof CType.Pointer) {
            return Type.POINTER;
        } else if (type instanceof CType.Array) {
            return Type.ARRAY;
        } else if (type instanceof CType.Struct) {
            return Type.RECORD;
        } else if (type instanceof CType.Bool) {
            return Type.BOOL;
        } else if (type instanceof CType.Complex) {
            return Type.COMPLEX;
        }
        return type instanceof CType.VoidType ? Type.VOID : Type.OTHER;
    }

    static Type ofValue(Expression expression) {
        return of(expression.type().decayed());
    }

    static Expr.Constant integer(long value, Type type) {
        return new Expr.Constant(type, type == Type.U64 ? Long.toUnsignedString(value) : Long.toString(value));
    }

    static Expr operation(Type type, Operator operator, Expr... operands) {
        return new Expr.Operation(type, operator, List.of(operands));
    }

    /** A cast that changes what a pointer points to is kept, since it changes the size of a step. */
    static Expr convert(Expr value, CType from, CType to) {
        if (from.decayed() instanceof CType.Pointer source
                && to instanceof CType.Pointer target
                && (target.isVariablyModified()
                        || !source.target().unqualified().equals(target.target().unqualified()))) {
            return operation(Type.POINTER, Operator.CONVERT, value);
        }
        return convert(value, of(to));
    }

    static Expr convert(Expr value, Type type) {
        if (value.type() == type) {
            return value;
        }
        if (value instanceof Expr.Constant constant && fits(constant, type)) {
            Expr.Constant converted = new Expr.Constant(type, constant.text());
            return constant.formula() == null ? converted : converted.from(operation(type, Operator.CONVERT, value));
        }
        return operation(type, Operator.CONVERT, value);
    }

    /** Only the plain cases: any other conversion of a constant stays an operation. */
    private static boolean fits(Expr.Constant constant, Type type) {
        if (!constant.type().isInteger() || !constant.text().matches("-?\\d{1,18}")) {
            return false;
        }
        long value = Long.parseLong(constant.text());
        return switch (type) {
            case BOOL -> value == 0 || value == 1;
            case I8 -> value == (byte) value;
            case U8 -> value >>> Byte.SIZE == 0;
            case I16 -> value == (short) value;
            case U16 -> value >>> Short.SIZE == 0;
            case I32 -> value == (int) value;
            case U32 -> value >>> Integer.SIZE == 0;
            case I64, I128 -> true;
            case U64, U128 -> value >= 0;
            default -> false;
        };
    }

    private static Type integer(CType.Int type) {
        if (type.rank() == CType.Rank.BIT_PRECISE) {
            return Type.OTHER;
        }
        return switch (type.bits()) {
            case 8 -> type.signed() ? Type.I8 : Type.U8;
            case 16 -> type.signed() ? Type.I16 : Type.U16;
            case 32 -> type.signed() ? Type.I32 : Type.U32;
            case 64 -> type.signed() ? Type.I64 : Type.U64;
            default -> type.signed() ? Type.I128 : Type.U128;
        };
    }
}
