package advise.flow;

import advise.model.Expr;
import advise.model.Operator;
import advise.model.Type;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * A constant plus whole multiples of other values.
 *
 * @param terms the factor of each value, by its {@linkplain Values#normal normal form}; none is zero
 */
public record Affine(long constant, Map<Expr, Long> terms) {
    public static final Affine ZERO = new Affine(0, Map.of());

    public static Affine of(Expr term) {
        return new Affine(0, Map.of(term, 1L));
    }

    /** A value about which nothing is known but that equal descriptions mean equal values. */
    public static Affine unnamed(Object description) {
        return of(new Expr.Constant(Type.OTHER, description.toString()));
    }

    /**
     * Reads an expression as a sum that is right modulo 2^{@code bits}.
     *
     * @param term gives the normal form of a part that is no sum, or nothing to reject the expression
     */
    public static Optional<Affine> of(Expr expr, int bits, Function<Expr, Optional<Expr>> term) {
        OptionalLong constant = Expressions.integer(expr);
        if (constant.isPresent()) {
            return Optional.of(new Affine(constant.getAsLong(), Map.of()));
        }
        return sum(expr, bits, operand -> of(operand, bits, term))
                .or(() -> term.apply(expr).map(Affine::of));
    }

    private static Optional<Affine> sum(Expr expr, int bits, Function<Expr, Optional<Affine>> read) {
        if (expr instanceof Expr.Element element) {
            // After a cast the elements have another size, so their number says nothing about the step.
            UnaryOperator<Affine> scale =
                    Expressions.is(element.base(), Operator.CONVERT) ? Affine::unnamed : same -> same;
            return read.apply(element.base())
                    .flatMap(base -> read.apply(element.index()).map(index -> base.plus(scale.apply(index))));
        }
        if (!(expr instanceof Expr.Operation operation) || !exact(operation, bits)) {
            return Optional.empty();
        }
        Supplier<Optional<Affine>> left = () -> read.apply(operation.operands().get(0));
        Supplier<Optional<Affine>> right = () -> read.apply(operation.operands().get(1));
        return switch (operation.operator()) {
            case CONVERT -> left.get();
            case NEGATE -> left.get().map(value -> value.times(-1));
            case ADD -> left.get().flatMap(one -> right.get().map(one::plus));
            case SUBTRACT -> left.get().flatMap(one -> right.get().map(one::minus));
            case MULTIPLY -> left.get().flatMap(one -> right.get().flatMap(one::times));
            default -> Optional.empty();
        };
    }

    /** Signed arithmetic cannot wrap in a valid program; conversions and unsigned arithmetic can. */
    private static boolean exact(Expr.Operation operation, int bits) {
        Type type = operation.type();
        boolean wraps = operation.operator() == Operator.CONVERT || !Ranges.signed(type);
        return whole(type)
                && operation.operands().stream().allMatch(operand -> whole(operand.type()))
                && (!wraps || Ranges.bits(type) >= bits);
    }

    private static boolean whole(Type type) {
        return type.isInteger() || type == Type.POINTER;
    }

    public boolean isConstant() {
        return terms.isEmpty();
    }

    public Affine plus(Affine other) {
        Map<Expr, Long> sum = new LinkedHashMap<>(terms);
        other.terms.forEach((term, factor) -> sum.merge(term, factor, Long::sum));
        sum.values().removeIf(factor -> factor == 0);
        return new Affine(constant + other.constant, sum);
    }

    public Affine minus(Affine other) {
        return plus(other.times(-1));
    }

    public Affine times(long factor) {
        Map<Expr, Long> scaled = new LinkedHashMap<>(terms);
        scaled.replaceAll((term, old) -> old * factor);
        return ZERO.plus(new Affine(constant * factor, scaled));
    }

    /** The product, unless neither side is constant. */
    public Optional<Affine> times(Affine other) {
        if (isConstant()) {
            return Optional.of(other.times(constant));
        }
        return other.isConstant() ? Optional.of(times(other.constant)) : Optional.empty();
    }
}
