package advise.advisor.proof;

import advise.analysis.algebra.Fact;
import advise.analysis.algebra.Poly;
import advise.analysis.algebra.Symbol;
import advise.analysis.dependence.Dependences;
import advise.analysis.symbolic.Nest;
import advise.analysis.symbolic.Reference;
import advise.findings.Doubt;
import advise.findings.Guard;
import advise.findings.Term;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Looks for tests at run time under which two accesses do not meet in different iterations. */
final class Guards {
    private static final int MOST = 32;

    private record Apart(Hull one, Hull other) {}

    private final Attempt attempt;
    private final Dependences tests;
    private final Nest loop;
    private final Set<Guard> cheap = new LinkedHashSet<>();
    private final List<Apart> ranges = new ArrayList<>();
    private final Set<Guard> inspections = new LinkedHashSet<>();

    Guards(Attempt attempt) {
        this.attempt = attempt;
        tests = attempt.tests;
        loop = tests.loop();
    }

    List<Guard> all() {
        var terms = new Terms(attempt, false);
        Stream<Guard> disjoint = ranges.stream()
                .map(apart -> new Guard.Disjoint(
                        apart.one().spelled(terms).orElseThrow(),
                        apart.other().spelled(terms).orElseThrow()));
        return Stream.of(cheap.stream(), disjoint, inspections.stream())
                .flatMap(guards -> guards)
                .toList();
    }

    /** Adds guards for a pair, and returns whether it found some. */
    boolean keepApart(Reference write, Reference other) {
        if (write.place().isEmpty()
                || other.place().isEmpty()
                || cheap.size() + ranges.size() + inspections.size() > MOST) {
            return false;
        }
        if (!write.base().equals(other.base())) {
            return separate(write, other) || byExclusiveRows(write, other);
        }
        if (attempt.kindOf(write, other) == Doubt.Kind.INDIRECT_INDEX) {
            return byDistinctIndex(write, other) || bySeparateRows(write, other) || byExclusiveRows(write, other);
        }
        Poly distance = write.place().get().address().minus(other.place().get().address());
        return byStride(write, other) || (distance.mentions(symbol -> !loop.varies(symbol)) && separate(write, other));
    }

    /** Guards that the two have no byte in common in the whole loop. */
    boolean separate(Reference one, Reference other) {
        var terms = new Terms(attempt, false);
        Optional<Hull> first =
                hull(one, terms, true).filter(hull -> hull.spelled(terms).isPresent());
        Optional<Hull> second =
                hull(other, terms, true).filter(hull -> hull.spelled(terms).isPresent());
        if (first.isEmpty() || second.isEmpty()) {
            return false;
        }
        cheap.addAll(terms.prerequisites());
        for (int i = 0; i < ranges.size(); i++) {
            for (Apart known : List.of(
                    ranges.get(i),
                    new Apart(
                            /* one= */ ranges.get(i).other(),
                            /* other= */ ranges.get(i).one()))) {
                Optional<Apart> wider = known.one()
                        .with(first.get())
                        .flatMap(left -> known.other().with(second.get()).map(right -> new Apart(left, right)));
                if (wider.isPresent()) {
                    ranges.set(i, wider.get());
                    return true;
                }
            }
        }
        ranges.add(new Apart(first.get(), second.get()));
        return true;
    }

    /** Each iteration moves on by a stride, as to the next row, and must not touch more than that. */
    private boolean byStride(Reference one, Reference other) {
        Reference.Bytes first = one.place().orElseThrow();
        Reference.Bytes second = other.place().orElseThrow();
        Optional<Poly> slope = first.named().slope(loop.counter());
        if (slope.isEmpty()
                || !slope.equals(second.named().slope(loop.counter()))
                || slope.get().equals(Poly.ZERO)
                || slope.get().equals(first.size())
                || slope.get().equals(first.size().times(-1))) {
            return false;
        }
        boolean falls = slope.get().constant() <= 0
                && slope.get().terms().values().stream().allMatch(factor -> factor < 0);
        Poly stride = slope.get().times(falls ? -1 : 1);
        var terms = new Terms(attempt, false);
        boolean fits = Stream.of(List.of(one, other), List.of(other, one)).allMatch(pair -> {
            Reference.Bytes high = pair.get(0).place().orElseThrow();
            Optional<Poly> end = extreme(pair.get(0), terms, false, high.named().plus(high.size()), true);
            Optional<Poly> start = extreme(
                    pair.get(1), terms, false, pair.get(1).place().orElseThrow().named(), false);
            return end.isPresent()
                    && start.isPresent()
                    && end.get().slope(loop.counter()).equals(slope)
                    && terms.require(end.get().minus(start.get()), stride);
        });
        return fits && !terms.prerequisites().isEmpty() && keep(terms);
    }

    private boolean byDistinctIndex(Reference one, Reference other) {
        for (Symbol index : one.place()
                .orElseThrow()
                .address()
                .symbols()
                .filter(symbol -> loop.varies(symbol) && attempt.trace.symbols().isLoaded(symbol))
                .toList()) {
            Function<UnaryOperator<Poly>, List<Fact>> differ =
                    twin -> List.of(Fact.differ(Poly.of(index), twin.apply(Poly.of(index))));
            var terms = new Terms(attempt, true);
            Optional<Guard> guard = count(terms)
                    .flatMap(count -> terms.of(Poly.of(index)).map(value -> new Guard.Distinct(count, value)));
            if (guard.isPresent() && !tests.mayCarry(one, other, differ) && !tests.mayCarry(other, one, differ)) {
                inspections.add(guard.get());
                return keep(terms);
            }
        }
        return false;
    }

    private boolean bySeparateRows(Reference one, Reference other) {
        var terms = new Terms(attempt, true);
        Optional<Guard> guard = hull(one, terms, false)
                .flatMap(first -> hull(other, terms, false).flatMap(first::with))
                .flatMap(both -> both.spelled(terms))
                .flatMap(range -> count(terms).map(count -> new Guard.Separate(count, range)));
        guard.ifPresent(inspections::add);
        return guard.isPresent() && keep(terms);
    }

    /** As in {@code to[i][j] = from[i - 1][j]}. The test would always fail for accesses that meet within an iteration. */
    private boolean byExclusiveRows(Reference write, Reference other) {
        if (write.base().equals(other.base()) && tests.mayMeetWithin(write, other)) {
            return false;
        }
        var terms = new Terms(attempt, true);
        Optional<Guard> guard = count(terms)
                .flatMap(count -> row(write, terms)
                        .flatMap(rows -> row(other, terms).map(others -> new Guard.Exclusive(count, rows, others))));
        guard.ifPresent(inspections::add);
        return guard.isPresent() && keep(terms);
    }

    private Optional<Guard.Range> row(Reference access, Terms terms) {
        return hull(access, terms, false).flatMap(hull -> hull.spelled(terms));
    }

    private boolean keep(Terms terms) {
        cheap.addAll(terms.prerequisites());
        return true;
    }

    private Optional<Term> count(Terms terms) {
        return loop.trips().flatMap(terms::of);
    }

    private Optional<Hull> hull(Reference access, Terms terms, boolean allIterations) {
        return Hull.of(access, (poly, greatest) -> extreme(access, terms, allIterations, poly, greatest));
    }

    /** Puts in the first or the last iteration for each counter, from the innermost loop out. */
    private Optional<Poly> extreme(Reference access, Terms terms, boolean allIterations, Poly poly, boolean greatest) {
        Poly bound = poly;
        for (Nest nest : Stream.concat(
                        access.moment().nests().stream(), allIterations ? Stream.of(loop) : Stream.empty())
                .toList()) {
            Poly slope = bound.slope(nest.counter()).orElse(Poly.of(nest.counter()));
            if (slope.equals(Poly.ZERO)) {
                continue;
            }
            boolean falls = tests.prover().provesAlways(loop.facts(), Fact.atMost(slope, Poly.ZERO));
            if (nest.trips().isEmpty() || slope.mentions(loop::varies) || !(falls || terms.require(Poly.ZERO, slope))) {
                return Optional.empty();
            }
            bound = bound.with(
                    nest.counter(),
                    falls == greatest ? Poly.ZERO : nest.trips().get().plus(-1));
        }
        return Optional.of(bound);
    }
}
