package advise.analysis.symbolic;

import advise.analysis.algebra.Fact;
import advise.analysis.algebra.Poly;
import advise.analysis.algebra.Prover;
import advise.analysis.algebra.Symbol;
import advise.flow.Ranges;
import advise.model.Operator;
import advise.model.Type;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Integer arithmetic on polynomials. Signed arithmetic cannot overflow in a valid program. Other arithmetic wraps, so
 * its result counts as the polynomial only where the facts show that it is in range; otherwise it is a new unknown.
 */
final class Integers {
    private static final int MOST_TERMS = 24;
    private static final int HIGHEST_DEGREE = 4;

    private final Symbols symbols;
    private final Names names;
    private final boolean signedWraps;
    private final Prover prover = new Prover();

    Integers(Symbols symbols, Names names, boolean signedWraps) {
        this.symbols = symbols;
        this.names = names;
        this.signedWraps = signedWraps;
    }

    boolean wraps(Type type) {
        return Symbols.isInteger(type) && (signedWraps || (type != Type.I32 && type != Type.I64));
    }

    boolean proves(Chain<Fact> facts, Fact goal) {
        return prover.provesAlways(facts.items(), goal);
    }

    boolean isInRange(Value value, Chain<Fact> facts) {
        return !wraps(value.type()) || reduce(value, facts).equals(value.poly());
    }

    /** The value itself, not only modulo the size of its type. */
    Poly exact(Value value, Chain<Fact> facts) {
        return wraps(value.type()) ? reduce(value, facts) : value.poly();
    }

    /** Addresses wrap as 64-bit integers do, so such an index needs no range. */
    Poly index(Value value, Chain<Fact> facts) {
        return Ranges.bits(value.type()) == Long.SIZE ? value.poly() : exact(value, facts);
    }

    Value convert(Value value, Type type, Chain<Fact> facts) {
        if (Ranges.bits(type) > Ranges.bits(value.type())) {
            return Value.of(type, exact(value, facts));
        }
        Value cut = Value.of(type, value.poly());
        return wraps(type) ? cut : Value.of(type, reduce(cut, facts));
    }

    /** Empty if the result is no polynomial of the operands. */
    Optional<Poly> apply(Operator operator, List<Value> operands, Chain<Fact> facts) {
        Value left = operands.get(0);
        Value right = operands.get(operands.size() - 1);
        try {
            return Optional.ofNullable(
                            switch (operator) {
                                case NEGATE -> left.poly().times(-1);
                                case COMPLEMENT -> left.poly().times(-1).plus(-1);
                                case ADD -> left.poly().plus(right.poly());
                                case SUBTRACT -> left.poly().minus(right.poly());
                                case MULTIPLY -> left.poly().times(right.poly());
                                case SHIFT_LEFT -> shiftLeft(left, right, facts);
                                case SHIFT_RIGHT ->
                                    power(right)
                                            .map(power -> floor(exact(left, facts), power))
                                            .orElse(null);
                                case DIVIDE, REMAINDER ->
                                    divide(operator, exact(left, facts), exact(right, facts), facts);
                                case BIT_AND -> mask(left, right, facts);
                                default -> null;
                            })
                    .filter(Integers::isSmall);
        } catch (ArithmeticException overflow) {
            return Optional.empty();
        }
    }

    /** The quotient by a positive divisor, rounded down. */
    Poly floor(Poly dividend, Poly divisor) {
        Poly.Division division = dividend.divide(divisor);
        if (division.rest().equals(Poly.ZERO)
                || (divisor.isConstant() && division.rest().isConstant())) {
            return division.quotient();
        }
        return Poly.of(symbols.derive(
                Type.I64,
                "floor",
                List.of(dividend, divisor),
                0,
                quotient -> quotient.assume(() ->
                        Fact.between(Poly.ZERO, dividend.minus(divisor.times(Poly.of(quotient))), divisor.plus(-1)))));
    }

    /** The larger of a value and zero. */
    Poly positivePart(Poly value, Chain<Fact> facts) {
        return proves(facts, Fact.atMost(Poly.ZERO, value))
                ? value
                : Poly.of(symbols.derive(
                        Type.U64,
                        "positive",
                        List.of(value),
                        0,
                        part -> part.assume(() -> List.of(Fact.atMost(value, Poly.of(part))))));
    }

    /** Compilers let a signed shift run into the sign bit. */
    private @Nullable Poly shiftLeft(Value left, Value right, Chain<Fact> facts) {
        return power(right)
                .map(power -> Value.of(left.type(), left.poly().times(power)))
                .map(shifted -> wraps(left.type()) || power(right).orElseThrow().constant() <= Byte.MAX_VALUE
                        ? shifted.poly()
                        : reduce(shifted, facts))
                .orElse(null);
    }

    private @Nullable Poly divide(Operator operator, Poly dividend, Poly divisor, Chain<Fact> facts) {
        if (!proves(facts, Fact.atMost(Poly.ONE, divisor))) {
            return null;
        }
        boolean natural = proves(facts, Fact.atMost(Poly.ZERO, dividend));
        Poly quotient = natural ? floor(dividend, divisor) : truncate(dividend, divisor);
        if (!dividend.divide(divisor).quotient().equals(quotient)) {
            quotient.symbol().ifPresent(symbol -> names.divided(symbol, dividend, divisor));
        }
        if (operator == Operator.DIVIDE) {
            return quotient;
        }
        Poly rest = dividend.minus(divisor.times(quotient));
        return divisor.isConstant() || !natural
                ? rest
                : Poly.of(symbols.derive(
                        Type.U64,
                        "rest",
                        List.of(dividend, divisor),
                        0,
                        symbol -> symbol.assume(() -> Fact.equal(Poly.of(symbol), rest))));
    }

    private Poly truncate(Poly dividend, Poly divisor) {
        return Poly.of(symbols.derive(
                Type.I64,
                "truncate",
                List.of(dividend, divisor),
                0,
                quotient -> quotient.assume(() -> Fact.between(
                        divisor.times(-1).plus(1),
                        dividend.minus(divisor.times(Poly.of(quotient))),
                        divisor.plus(-1)))));
    }

    /** The result is between zero and an operand that is not negative. Only a plain mask is worth the proof. */
    private @Nullable Poly mask(Value left, Value right, Chain<Fact> facts) {
        Value mask = right.poly().expanded().age() <= left.poly().expanded().age() ? right : left;
        if (mask.poly().expanded().age() > 0) {
            return null;
        }
        Poly limit = exact(mask, facts);
        return proves(facts, Fact.atMost(Poly.ZERO, limit))
                ? Poly.of(symbols.derive(
                        left.type(),
                        "mask",
                        List.of(left.poly(), right.poly()),
                        0,
                        masked -> masked.assume(() -> Fact.between(Poly.ZERO, Poly.of(masked), limit))))
                : null;
    }

    private static Optional<Poly> power(Value exponent) {
        Poly known = exponent.poly().expanded();
        return known.isConstant() && known.constant() >= 0 && known.constant() < Integer.SIZE
                ? Optional.of(Poly.of(1L << known.constant()))
                : Optional.empty();
    }

    private Poly reduce(Value value, Chain<Fact> facts) {
        Type type = value.type();
        Poly poly = value.poly();
        if (symbols.fits(poly, type)) {
            return poly;
        }
        Optional<Set<Symbol>> macros = poly.isConstant()
                ? Optional.of(Set.<Symbol>of())
                        .filter(none -> poly.constant() >= Symbols.least(type) && poly.constant() <= Symbols.most(type))
                : prover.provesRange(facts.items(), poly, Symbols.least(type), Symbols.most(type));
        if (macros.filter(Set::isEmpty).isPresent()) {
            return poly;
        }
        return Poly.of(symbols.derive(
                type,
                List.of("wrap", macros),
                List.of(poly),
                0,
                wrapped -> macros.ifPresent(needs -> wrapped.assume(() -> Fact.equal(Poly.of(wrapped), poly).stream()
                        .map(fact -> fact.given(needs))
                        .toList()))));
    }

    private static boolean isSmall(Poly poly) {
        return poly.terms().size() <= MOST_TERMS
                && poly.degree() <= HIGHEST_DEGREE
                && Stream.concat(Stream.of(poly.constant()), poly.terms().values().stream())
                        .allMatch(number -> Math.abs((double) number) <= Symbols.LARGEST_CONSTANT);
    }
}
