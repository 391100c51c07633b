package advise.analysis.algebra;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Shows that facts contradict each other. Macros are unknowns at first; only if that fails do they get their values,
 * and then the prover remembers which it needed. Once its budget is spent it shows nothing more.
 */
public final class Prover {
    private static final int BUDGET = 25_000;
    private static final int MOST_FACTS = 80;

    private record Problem(List<Fact> facts, Poly guide) {}

    private final Set<Symbol> pinned = new LinkedHashSet<>();
    private final Map<Problem, Boolean> answers = new HashMap<>();
    private int spent;

    /** The macros whose values its answers rest on. */
    public List<Symbol.Macro> premises() {
        return pinned.stream().flatMap(symbol -> symbol.macro().stream()).toList();
    }

    public boolean isExhausted() {
        return spent > BUDGET;
    }

    /** Whether it has done as much as a question of little weight deserves. */
    public boolean isWeary() {
        return spent > BUDGET / 10;
    }

    /** Whether the facts imply an inequality. */
    public boolean proves(List<Fact> facts, Fact goal) {
        Poly poly = goal.poly().expanded();
        return poly.isConstant() ? poly.constant() >= 0 : refutes(closed(goal.negated(), facts, false), poly);
    }

    /** The same, whatever the values of macros. */
    public boolean provesAlways(List<Fact> facts, Fact goal) {
        Poly poly = goal.poly().expanded();
        return poly.isConstant()
                ? poly.constant() >= 0
                : attempt(new Problem(closed(goal.negated(), facts, false), poly), Set.of());
    }

    /** The macros that it takes to show that a value is in a range, given the ranges of all types; empty if it fails. */
    public Optional<Set<Symbol>> provesRange(List<Fact> facts, Poly value, long least, long most) {
        Set<Symbol> needed = new HashSet<>();
        for (Fact goal : Fact.between(Poly.of(least), value, Poly.of(most))) {
            Optional<Set<Symbol>> macros = solve(new Problem(closed(goal.negated(), facts, true), value.expanded()));
            if (macros.isEmpty()) {
                return Optional.empty();
            }
            needed.addAll(macros.get());
        }
        return Optional.of(needed);
    }

    /**
     * Whether facts that {@link #about} has completed cannot all hold.
     *
     * @param guide the polynomial whose products are worth taking apart
     */
    public boolean refutes(List<Fact> facts, Poly guide) {
        return answers.computeIfAbsent(new Problem(facts, guide), problem -> {
            Optional<Set<Symbol>> macros = solve(problem);
            macros.ifPresent(pinned::addAll);
            return macros.isPresent();
        });
    }

    /** The facts that bear on some polynomials, with all that always holds of their symbols. */
    public static List<Fact> about(List<Fact> facts, List<Poly> subjects) {
        return gather(facts, subjects, false);
    }

    private static List<Fact> closed(Fact claim, List<Fact> facts, boolean limited) {
        List<Fact> all = gather(facts, List.of(claim.poly()), limited);
        all.add(0, claim.map(Poly::expanded));
        return all;
    }

    /** A fact about macros alone may rule out the code, whatever it does. */
    private static List<Fact> gather(List<Fact> facts, List<Poly> subjects, boolean limited) {
        List<Fact> known = facts.stream().map(fact -> fact.map(Poly::expanded)).toList();
        Set<Fact> found = new LinkedHashSet<>();
        Set<Symbol> seen = new HashSet<>();
        Deque<Symbol> work = new ArrayDeque<>();
        Consumer<Poly> visit = poly -> poly.symbols().filter(seen::add).forEach(work::add);
        Consumer<Stream<Fact>> take =
                more -> more.filter(found::add).map(Fact::poly).forEach(visit);
        subjects.forEach(subject -> visit.accept(subject.expanded()));
        take.accept(known.stream()
                .filter(fact -> !fact.poly().mentions(symbol -> symbol.macro().isEmpty())));
        while (!work.isEmpty() && found.size() < MOST_FACTS) {
            Symbol symbol = work.remove();
            take.accept(symbol.axioms().stream().map(fact -> fact.map(Poly::expanded)));
            found.addAll(limited ? symbol.limits() : List.of());
            take.accept(known.stream().filter(fact -> fact.poly().mentions(symbol::equals)));
        }
        return new ArrayList<>(found);
    }

    private Optional<Set<Symbol>> solve(Problem problem) {
        if (attempt(problem, Set.of())) {
            return Optional.of(Set.of());
        }
        Set<Symbol> macros = problem.facts().stream()
                .flatMap(fact -> Stream.concat(fact.poly().symbols(), fact.needs().stream()))
                .filter(symbol -> symbol.macro().isPresent())
                .collect(Collectors.toCollection(TreeSet::new));
        if (macros.isEmpty() || !attempt(problem, macros)) {
            return Optional.empty();
        }
        for (Symbol macro : List.copyOf(macros)) {
            if (macros.size() > 1 && !pinned.contains(macro)) {
                macros.remove(macro);
                if (!attempt(problem, macros)) {
                    macros.add(macro);
                }
            }
        }
        return Optional.of(macros);
    }

    private boolean attempt(Problem problem, Set<Symbol> macros) {
        UnaryOperator<Poly> valued = poly -> macros.isEmpty()
                ? poly
                : poly.substitute(symbol -> macros.contains(symbol)
                        ? Poly.of(symbol.macro().orElseThrow().value())
                        : null);
        try {
            List<Fact> facts = problem.facts().stream()
                    .filter(fact -> macros.containsAll(fact.needs()))
                    .map(fact -> fact.map(valued))
                    .toList();
            return !isExhausted() && Cases.refute(facts, valued.apply(problem.guide()), () -> spent++);
        } catch (ArithmeticException overflow) {
            return false;
        }
    }
}
