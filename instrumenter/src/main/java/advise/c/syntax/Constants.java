package advise.c.syntax;

import java.util.OptionalLong;

/**
 * Folds integer constant expressions. A value is held in 64 bits, wrapped to its expression's type. The answer is empty
 * whenever it is in doubt, as for the size of a structure; an expression that folds has no side effect.
 */
public final class Constants {
    private static final OptionalLong NONE = OptionalLong.empty();

    private final boolean guessing;

    private Constants(boolean guessing) {
        this.guessing = guessing;
    }

    public static OptionalLong fold(Expression expression) {
        return new Constants(false).value(expression);
    }

    /** The likely value, with structures laid out in the usual way. Only for choices that the compiler will check. */
    public static OptionalLong guess(Expression expression) {
        return new Constants(true).value(expression);
    }

    private OptionalLong value(Expression expression) {
        OptionalLong value = expression.type().isInteger() ? unconverted(expression) : NONE;
        return value.isPresent() ? convert(value.getAsLong(), expression.type()) : NONE;
    }

    /** The size in bytes of a type that holds no structure, union or enumeration. */
    public static OptionalLong sizeOf(CType type) {
        if (type instanceof CType.Int integer) {
            boolean targetDecides = integer.rank() == CType.Rank.BIT_PRECISE || integer.enumeration() != 0;
            return targetDecides ? NONE : OptionalLong.of(integer.bits() / 8);
        } else if (type instanceof CType.Floating floating) {
            return OptionalLong.of(floating.precision().bytes());
        } else if (type instanceof CType.Pointer) {
            return OptionalLong.of(8);
        } else if (type instanceof CType.Bool || type instanceof CType.VoidType) {
            return OptionalLong.of(1);
        } else if (type instanceof CType.Complex complex) {
            return times(OptionalLong.of(2), complex.part());
        } else if (type instanceof CType.Array array) {
            return times(array.length(), array.element());
        } else if (type instanceof CType.Vector vector
                && Long.bitCount(vector.length().orElse(0)) == 1) {
            return times(vector.length(), vector.element());
        }
        return NONE;
    }

    private static OptionalLong times(OptionalLong count, CType element) {
        OptionalLong size = sizeOf(element);
        return count.isPresent() && size.isPresent() ? OptionalLong.of(count.getAsLong() * size.getAsLong()) : NONE;
    }

    private OptionalLong unconverted(Expression expression) {
        if (expression instanceof Expression.Wrapper wrapper) {
            boolean doubtful = wrapper instanceof Expression.Selection selection && selection.guessed();
            return doubtful && !guessing ? NONE : unconverted(wrapper.inner());
        } else if (guessing && expression instanceof Expression.SizeOf size) {
            Layout layout = Layout.of(size.measured());
            return OptionalLong.of(size.alignment() ? layout.alignment() : layout.size());
        } else if (guessing && expression instanceof Expression.Call call && isConstancyTest(call)) {
            return OptionalLong.of(truth(value(call.arguments().get(0)).isPresent()
                    || call.arguments().get(0).unwrapped() instanceof Expression.Literal));
        } else if (expression instanceof Expression.Literal literal) {
            return literal.value();
        } else if (expression instanceof Expression.Name name && name.symbol() instanceof Symbol.Enumerator constant) {
            return constant.value();
        } else if (expression instanceof Expression.TypeQuery query) {
            return query.value();
        } else if (expression instanceof Expression.SizeOf size) {
            return size.alignment() ? NONE : sizeOf(size.measured());
        } else if (expression instanceof Expression.Cast cast) {
            return cast.typeName().sizes().isEmpty() ? value(cast.operand()) : NONE;
        } else if (expression instanceof Expression.Unary unary) {
            return unary(unary);
        } else if (expression instanceof Expression.Binary binary) {
            return binary(binary);
        } else if (expression instanceof Expression.Conditional conditional) {
            return conditional(conditional);
        }
        return NONE;
    }

    private static boolean isConstancyTest(Expression.Call call) {
        return call.function()
                .filter(function -> function.name().equals("__builtin_constant_p"))
                .isPresent();
    }

    private OptionalLong unary(Expression.Unary unary) {
        OptionalLong operand = value(unary.operand());
        if (operand.isEmpty()) {
            return NONE;
        }
        long value = operand.getAsLong();
        return OptionalLong.of(
                switch (unary.operator()) {
                    case PLUS -> value;
                    case MINUS -> -value;
                    case COMPLEMENT -> ~value;
                    case NOT -> truth(value == 0);
                });
    }

    private OptionalLong conditional(Expression.Conditional conditional) {
        OptionalLong condition = value(conditional.condition());
        if (condition.isEmpty()) {
            return NONE;
        }
        return condition.getAsLong() == 0
                ? value(conditional.otherwise())
                : conditional.then().map(this::value).orElse(condition);
    }

    private OptionalLong binary(Expression.Binary binary) {
        BinaryOperator operator = binary.operator();
        OptionalLong left = value(binary.left());
        if (left.isEmpty() || !(binary.operationType() instanceof CType.Int type) || type.bits() > Long.SIZE) {
            return NONE;
        }
        if (operator.isLogical() && (left.getAsLong() != 0) == (operator == BinaryOperator.OR)) {
            return OptionalLong.of(truth(operator == BinaryOperator.OR));
        }
        OptionalLong right = value(binary.right());
        if (right.isEmpty()) {
            return NONE;
        }
        long a = wrap(left.getAsLong(), type);
        long b = operator.isShift() || operator.isLogical() ? right.getAsLong() : wrap(right.getAsLong(), type);
        boolean undefined = operator.isShift()
                ? b < 0 || b >= type.bits()
                : b == 0 && (operator == BinaryOperator.DIVIDE || operator == BinaryOperator.REMAINDER);
        return undefined ? NONE : OptionalLong.of(apply(operator, a, b, type.signed()));
    }

    private static long apply(BinaryOperator operator, long a, long b, boolean signed) {
        int order = signed ? Long.compare(a, b) : Long.compareUnsigned(a, b);
        return switch (operator) {
            case MULTIPLY -> a * b;
            case DIVIDE -> signed ? a / b : Long.divideUnsigned(a, b);
            case REMAINDER -> signed ? a % b : Long.remainderUnsigned(a, b);
            case ADD -> a + b;
            case SUBTRACT -> a - b;
            case SHIFT_LEFT -> a << b;
            case SHIFT_RIGHT -> signed ? a >> b : a >>> b;
            case LESS -> truth(order < 0);
            case GREATER -> truth(order > 0);
            case LESS_EQUAL -> truth(order <= 0);
            case GREATER_EQUAL -> truth(order >= 0);
            case EQUAL -> truth(order == 0);
            case NOT_EQUAL -> truth(order != 0);
            case BIT_AND -> a & b;
            case BIT_XOR -> a ^ b;
            case BIT_OR -> a | b;
            case AND, OR -> truth(b != 0);
        };
    }

    private static OptionalLong convert(long value, CType type) {
        if (type instanceof CType.Int integer) {
            return integer.bits() > Long.SIZE ? NONE : OptionalLong.of(wrap(value, integer));
        }
        return OptionalLong.of(truth(value != 0));
    }

    private static long wrap(long value, CType.Int type) {
        int spare = Long.SIZE - type.bits();
        return type.signed() ? (value << spare) >> spare : (value << spare) >>> spare;
    }

    private static long truth(boolean holds) {
        return holds ? 1 : 0;
    }
}
