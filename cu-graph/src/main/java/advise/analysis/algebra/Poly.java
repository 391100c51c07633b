package advise.analysis.algebra;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A polynomial with integer coefficients. Arithmetic throws {@link ArithmeticException} where a coefficient overflows.
 */
public final class Poly {
    public static final Poly ZERO = of(0);
    public static final Poly ONE = of(1);

    /** The quotient takes the terms that the divisor's leading term divides. */
    public record Division(Poly quotient, Poly rest) {}

    private final long constant;
    /** By their symbols, in order. No coefficient is zero. */
    private final Map<List<Symbol>, Long> terms;

    private @Nullable Poly expanded;

    private Poly(long constant, Map<List<Symbol>, Long> terms) {
        this.constant = constant;
        this.terms = terms;
    }

    public static Poly of(long constant) {
        return new Poly(constant, Map.of());
    }

    public static Poly of(Symbol symbol) {
        return term(List.of(symbol), 1);
    }

    public static Poly term(List<Symbol> symbols, long factor) {
        return symbols.isEmpty() || factor == 0 ? of(factor) : new Poly(0, Map.of(symbols, factor));
    }

    public long constant() {
        return constant;
    }

    /** The coefficient of each product of symbols. */
    public Map<List<Symbol>, Long> terms() {
        return terms;
    }

    public boolean isConstant() {
        return terms.isEmpty();
    }

    /** The symbol that it is, if it is no more than that. */
    public Optional<Symbol> symbol() {
        if (constant != 0 || terms.size() != 1) {
            return Optional.empty();
        }
        Map.Entry<List<Symbol>, Long> term = terms.entrySet().iterator().next();
        return term.getValue() == 1 && term.getKey().size() == 1
                ? Optional.of(term.getKey().get(0))
                : Optional.empty();
    }

    public Stream<Symbol> symbols() {
        return terms.keySet().stream().flatMap(List::stream).distinct();
    }

    public boolean mentions(Predicate<Symbol> wanted) {
        for (List<Symbol> product : terms.keySet()) {
            for (Symbol symbol : product) {
                if (wanted.test(symbol)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** That of its youngest symbol. */
    public int age() {
        int age = 0;
        for (List<Symbol> product : terms.keySet()) {
            for (Symbol symbol : product) {
                age = Math.max(age, symbol.age());
            }
        }
        return age;
    }

    public int degree() {
        return terms.keySet().stream().mapToInt(List::size).max().orElse(0);
    }

    /** The greatest common divisor of the coefficients of its symbols. */
    public long content() {
        long common = 0;
        for (long factor : terms.values()) {
            common = gcd(common, factor);
        }
        return common;
    }

    public static long gcd(long one, long other) {
        return other == 0 ? Math.absExact(one) : gcd(other, one % other);
    }

    public Poly plus(long number) {
        return new Poly(Math.addExact(constant, number), terms);
    }

    public Poly plus(Poly other) {
        return plus(other, 1);
    }

    public Poly minus(Poly other) {
        return plus(other, -1);
    }

    public Poly times(long factor) {
        return factor == 1 ? this : ZERO.plus(this, factor);
    }

    public Poly times(Poly other) {
        if (isConstant() || other.isConstant()) {
            return isConstant() ? other.times(constant) : times(other.constant);
        }
        Poly product = times(other.constant);
        for (Map.Entry<List<Symbol>, Long> term : other.terms.entrySet()) {
            Map<List<Symbol>, Long> scaled = new LinkedHashMap<>();
            terms.forEach((symbols, factor) -> scaled.put(
                    Stream.concat(symbols.stream(), term.getKey().stream())
                            .sorted()
                            .toList(),
                    factor));
            product = product.plus(new Poly(0, scaled), term.getValue())
                    .plus(term(term.getKey(), constant), term.getValue());
        }
        return product;
    }

    private Poly plus(Poly other, long factor) {
        long sum = Math.addExact(constant, Math.multiplyExact(other.constant, factor));
        if (other.terms.isEmpty() || factor == 0) {
            return new Poly(sum, terms);
        }
        Map<List<Symbol>, Long> all = new LinkedHashMap<>(terms);
        other.terms.forEach((symbols, own) ->
                all.merge(symbols, Math.multiplyExact(own, factor), (a, b) -> a + b == 0 ? null : Math.addExact(a, b)));
        return new Poly(sum, all);
    }

    /** Replaces the symbols for which {@code values} gives something. */
    public Poly substitute(Function<Symbol, @Nullable Poly> values) {
        if (!mentions(symbol -> values.apply(symbol) != null)) {
            return this;
        }
        Poly sum = of(constant);
        for (Map.Entry<List<Symbol>, Long> term : terms.entrySet()) {
            Poly product = ONE;
            for (Symbol symbol : term.getKey()) {
                Poly value = Objects.requireNonNullElseGet(values.apply(symbol), () -> of(symbol));
                product = term.getKey().size() == 1 ? value : product.times(value);
            }
            sum = sum.plus(product, term.getValue());
        }
        return sum;
    }

    public Poly with(Symbol symbol, Poly value) {
        return substitute(other -> other.equals(symbol) ? value : null);
    }

    /** Without the symbols that only name other values. */
    public Poly expanded() {
        if (expanded == null) {
            expanded = substitute(Symbol::definition);
        }
        return expanded;
    }

    /** By how much it grows with a symbol, unless that depends on the symbol. */
    public Optional<Poly> slope(Symbol symbol) {
        return Optional.of(divide(of(symbol)).quotient()).filter(slope -> !slope.mentions(symbol::equals));
    }

    /** Divides by a polynomial that is not zero. A constant rest is as {@link Math#floorMod} gives it. */
    public Division divide(Poly divisor) {
        List<Symbol> leading = divisor.terms.keySet().stream()
                .max(Comparator.comparingInt(List::size))
                .orElse(List.of());
        long factor = divisor.terms.getOrDefault(leading, divisor.constant);
        Poly quotient =
                leading.isEmpty() ? of(Long.signum(factor) * Math.floorDiv(constant, Math.absExact(factor))) : ZERO;
        for (Map.Entry<List<Symbol>, Long> term : terms.entrySet()) {
            List<Symbol> left = new ArrayList<>(term.getKey());
            if (term.getValue() % factor == 0 && leading.stream().allMatch(left::remove)) {
                quotient = quotient.plus(term(List.copyOf(left), term.getValue() / factor));
            }
        }
        return new Division(quotient, minus(quotient.times(divisor)));
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Poly poly && constant == poly.constant && terms.equals(poly.terms);
    }

    @Override
    public int hashCode() {
        return terms.hashCode() * 31 + Long.hashCode(constant);
    }
}
