package advise.analysis.algebra;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Refutes what is not linear by cases. A disequality is less or greater. A guiding polynomial {@code s * q + r}, such as
 * the distance between two addresses with the row length {@code s}, has {@code q} positive, negative or zero, and each
 * case bounds the product.
 */
final class Cases {
    private static final int MOST_DISEQUALITIES = 3;
    private static final int MOST_FACTORS = 3;
    private static final int DEEPEST = 7;
    /** The lower bounds that are tried for a factor. */
    private static final List<Long> FLOORS = List.of(1L, 0L, -2L);

    private final List<Poly> nonZero;
    private final Runnable charge;

    private Cases(List<Poly> nonZero, Runnable charge) {
        this.nonZero = nonZero;
        this.charge = charge;
    }

    /** {@code charge} is told of each linear system. */
    static boolean refute(List<Fact> facts, Poly guide, Runnable charge) {
        List<Poly> nonZero = facts.stream()
                .filter(Fact::nonZero)
                .map(Fact::poly)
                .distinct()
                .sorted(Comparator.comparing(poly -> !poly.mentions(symbol -> guide.mentions(symbol::equals))))
                .limit(MOST_DISEQUALITIES)
                .toList();
        List<Poly> system =
                facts.stream().filter(fact -> !fact.nonZero()).map(Fact::poly).toList();
        return new Cases(nonZero, charge).refute(system, List.of(guide), 0);
    }

    private boolean refute(List<Poly> system, List<Poly> guides, int depth) {
        if (isInfeasible(system, 0)) {
            return true;
        }
        return depth < DEEPEST
                && guides.stream()
                        .anyMatch(guide ->
                                factors(guide).anyMatch(factor -> split(system, guides, guide, factor, depth)));
    }

    private boolean split(List<Poly> system, List<Poly> guides, Poly guide, Poly factor, int depth) {
        Optional<Long> floor = factor.isConstant()
                ? Optional.of(factor.constant())
                : FLOORS.stream()
                        .filter(least ->
                                isInfeasible(with(system, Poly.of(least - 1).minus(factor)), 0))
                        .findFirst();
        if (floor.isEmpty()) {
            return false;
        }
        Poly multiple = guide.plus(factor.constant() / 2).divide(factor).quotient();
        // One step of division leaves a rest if the factor is a sum.
        for (int step = 2; step < guide.degree() && factor.terms().size() > 1; step++) {
            multiple = multiple.plus(
                    guide.minus(multiple.times(factor)).divide(factor).quotient());
        }
        long content = multiple.content();
        Poly count = multiple.plus(content / 2).divide(Poly.of(content)).quotient();
        Poly excess = factor.plus(-floor.get());
        for (Poly beyond : List.of(count.plus(-1), count.times(-1).plus(-1))) {
            if (!isInfeasible(with(system, beyond, beyond.times(excess)), 0)) {
                return false;
            }
        }
        Poly product = count.times(factor);
        List<Poly> further = Stream.concat(
                        guides.stream().filter(other -> !other.equals(guide)),
                        Stream.of(count, guide.minus(product.times(content))))
                .toList();
        return refute(with(system, count, count.times(-1), product, product.times(-1)), further, depth + 1);
    }

    /** The parts of its products that could be a row length: older symbols, alone or together; or else its largest coefficient. */
    private static Stream<Poly> factors(Poly guide) {
        if (guide.degree() == 1) {
            long longest = guide.terms().values().stream()
                    .mapToLong(Math::absExact)
                    .max()
                    .orElseThrow();
            return longest > guide.content() ? Stream.of(Poly.of(longest)) : Stream.empty();
        }
        Stream<Poly> products = guide.terms().keySet().stream()
                .filter(product -> product.size() > 1)
                .sorted(Comparator.comparingInt(List::size))
                .flatMap(product -> {
                    List<Symbol> older = new ArrayList<>(product);
                    older.remove(Collections.max(product, Comparator.comparingInt(Symbol::age)));
                    return Stream.concat(older.stream().map(Poly::of), Stream.of(Poly.term(List.copyOf(older), 1)));
                });
        return Stream.concat(paddedRows(guide), products).distinct().limit(MOST_FACTORS);
    }

    /** The row lengths that are sums of macros, such as {@code N + PADDING}. */
    private static Stream<Poly> paddedRows(Poly guide) {
        return guide.symbols()
                .flatMap(symbol -> guide.slope(symbol).stream())
                .filter(slope -> slope.degree() == 1
                        && slope.terms().size() > 1
                        && slope.terms().values().stream().allMatch(factor -> factor > 0)
                        && !slope.mentions(symbol -> symbol.macro().isEmpty()))
                .map(slope -> slope.divide(Poly.of(Poly.gcd(slope.content(), slope.constant())))
                        .quotient());
    }

    private boolean isInfeasible(List<Poly> system, int used) {
        charge.run();
        if (Elimination.isInfeasible(system)) {
            return true;
        }
        if (used == nonZero.size()) {
            return false;
        }
        Poly poly = nonZero.get(used);
        return isInfeasible(with(system, poly.plus(-1)), used + 1)
                && isInfeasible(with(system, poly.times(-1).plus(-1)), used + 1);
    }

    private static List<Poly> with(List<Poly> system, Poly... more) {
        List<Poly> all = new ArrayList<>(Arrays.asList(more));
        all.addAll(system);
        return all;
    }
}
