package advise.advisor.proof;

import advise.analysis.algebra.Fact;
import advise.analysis.algebra.Poly;
import advise.analysis.algebra.Symbol;
import advise.analysis.symbolic.Names;
import advise.analysis.symbolic.Nest;
import advise.analysis.symbolic.Path;
import advise.findings.Guard;
import advise.findings.Term;
import advise.model.Place;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Spells polynomials and paths in the names before a loop, and collects the tests that make reading them safe. */
final class Terms {
    private final Attempt attempt;
    private final Nest loop;
    private final boolean perIteration;
    private final Set<Guard> prerequisites = new LinkedHashSet<>();
    private final Set<Symbol> open = new HashSet<>();

    /** @param perIteration whether the terms may depend on the number of the iteration */
    Terms(Attempt attempt, boolean perIteration) {
        this.attempt = attempt;
        this.perIteration = perIteration;
        loop = attempt.tests.loop();
    }

    /** What must be tested, in this order, before any of the terms so far is evaluated. */
    Set<Guard> prerequisites() {
        return prerequisites;
    }

    /** Makes an inequality between invariants a prerequisite, unless it cannot be spelled or cannot hold. */
    boolean require(Poly less, Poly more) {
        Poly gap = more.minus(less);
        if (gap.isConstant()
                || gap.mentions(loop::varies)
                || attempt.tests.prover().provesAlways(loop.facts(), Fact.atMost(less, more))) {
            return gap.isConstant() ? gap.constant() >= 0 : !gap.mentions(loop::varies);
        }
        Poly reduced = gap.divide(Poly.of(gap.content())).quotient();
        Poly right = side(reduced, 1);
        Optional<Guard> guard =
                of(side(reduced, -1)).flatMap(left -> of(right).map(bound -> new Guard.AtMost(left, bound)));
        guard.ifPresent(prerequisites::add);
        return guard.isPresent()
                && !attempt.tests
                        .prover()
                        .provesAlways(loop.facts(), Fact.atMost(less, more).negated());
    }

    Optional<Term> of(Poly poly) {
        Optional<Term> added = sum(side(poly, 1));
        Poly taken = side(poly, -1);
        return taken.equals(Poly.ZERO)
                ? added
                : added.flatMap(left -> sum(taken).map(right -> new Term.Binary(left, Term.Operation.SUBTRACT, right)));
    }

    Optional<Term> of(Path path) {
        if (path instanceof Path.Index element) {
            return of(element.base()).flatMap(base -> of(element.index()).map(index -> new Term.Element(base, index)));
        } else if (path instanceof Path.Member member) {
            return of(member.base()).map(base -> new Term.Member(base, member.name()));
        }
        return path instanceof Path.Name name
                ? Optional.of(new Term.Name(name.name()))
                : of(((Path.Pointee) path).pointer());
    }

    /** The terms of one sign, as positive ones. */
    private static Poly side(Poly poly, int sign) {
        return poly.terms().entrySet().stream()
                .map(term -> Poly.term(term.getKey(), Math.max(0, sign * term.getValue())))
                .reduce(Poly.of(Math.max(0, sign * poly.constant())), Poly::plus);
    }

    private Optional<Term> sum(Poly poly) {
        List<Optional<Term>> parts = new ArrayList<>();
        poly.terms().forEach((symbols, factor) -> {
            Stream<Optional<Term>> scale =
                    factor == 1 ? Stream.empty() : Stream.of(Optional.of(new Term.Literal(factor)));
            Stream<Optional<Term>> numbers = symbols.stream()
                    .map(symbol -> attempt.trace.symbols().isPointer(symbol) ? Optional.empty() : of(symbol));
            parts.add(join(Stream.concat(scale, numbers).toList(), Term.Operation.MULTIPLY));
        });
        if (poly.constant() != 0 || parts.isEmpty()) {
            parts.add(Optional.of(new Term.Literal(poly.constant())));
        }
        return join(parts, Term.Operation.ADD);
    }

    private static Optional<Term> join(List<Optional<Term>> parts, Term.Operation operation) {
        return parts.stream()
                .reduce((one, other) ->
                        one.flatMap(left -> other.map(right -> new Term.Binary(left, operation, right))))
                .orElseThrow();
    }

    private Optional<Term> of(Symbol symbol) {
        if (symbol.equals(loop.counter())) {
            return perIteration ? Optional.of(new Term.Iteration()) : Optional.empty();
        }
        if (symbol.macro().isPresent() || !open.add(symbol)) {
            return symbol.macro().filter(this::isDefined).map(macro -> new Term.Name(macro.name()));
        }
        Optional<Term> term = attempt.trace.names().of(symbol).flatMap(this::of);
        open.remove(symbol);
        return term;
    }

    private Optional<Term> of(Names.Origin origin) {
        if (origin instanceof Names.Quotient quotient) {
            return of(quotient.dividend())
                    .map(dividend ->
                            new Term.Binary(dividend, Term.Operation.DIVIDE, new Term.Literal(quotient.divisor())));
        }
        var read = (Names.Read) origin;
        List<Poly> outermostFirst = new ArrayList<>(read.counts());
        Collections.reverse(outermostFirst);
        return outermostFirst.stream().allMatch(count -> require(Poly.ONE, count)) ? of(read.from()) : Optional.empty();
    }

    private boolean isDefined(Symbol.Macro macro) {
        Place end = attempt.loop().loop().end();
        return macro.isWhole()
                && macro.unit() == attempt.region.unit()
                && (macro.place().file() != end.file() || macro.place().line() <= end.line());
    }
}
