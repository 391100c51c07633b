package advise.analysis.algebra;

import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * A polynomial is not negative, or is not zero.
 *
 * @param needs the macros that must have their present values for it to hold
 */
public record Fact(Poly poly, boolean nonZero, Set<Symbol> needs) {
    public static Fact atMost(Poly less, Poly more) {
        return new Fact(more.minus(less), false, Set.of());
    }

    public static Fact below(Poly less, Poly more) {
        return atMost(less.plus(1), more);
    }

    public static Fact differ(Poly one, Poly other) {
        return new Fact(one.minus(other), true, Set.of());
    }

    public static List<Fact> between(Poly least, Poly value, Poly most) {
        return List.of(atMost(least, value), atMost(value, most));
    }

    public static List<Fact> equal(Poly one, Poly other) {
        return between(other, one, other);
    }

    /** The opposite of an inequality. */
    public Fact negated() {
        return below(poly, Poly.ZERO);
    }

    public Fact given(Set<Symbol> macros) {
        return new Fact(poly, nonZero, macros);
    }

    public Fact map(UnaryOperator<Poly> change) {
        return new Fact(change.apply(poly), nonZero, needs);
    }
}
