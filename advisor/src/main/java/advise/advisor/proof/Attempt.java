package advise.advisor.proof;

import advise.analysis.StaticProgram;
import advise.analysis.algebra.Poly;
import advise.analysis.algebra.Prover;
import advise.analysis.algebra.Symbol;
import advise.analysis.dependence.Dependences;
import advise.analysis.dependence.LaterUses;
import advise.analysis.effects.Spot;
import advise.analysis.effects.Touch;
import advise.analysis.symbolic.Moment;
import advise.analysis.symbolic.Reference;
import advise.analysis.symbolic.Trace;
import advise.findings.Doubt;
import advise.findings.Evidence;
import advise.findings.Guard;
import advise.findings.Location;
import advise.findings.Premise;
import advise.flow.Expressions;
import advise.flow.LoopGraph;
import advise.model.Expr;
import advise.model.Statement;
import advise.profile.Ref;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One attempt at a proof: the tests on a region, and the doubts and premises so far. */
final class Attempt {
    /** More would only repeat themselves. */
    private static final int MOST_DOUBTS = 12;

    private static final int MOST_PAIRS = 100_000;

    final StaticProgram program;
    final Dependences tests;
    final Trace trace;
    final Ref region;
    final Runs runs;

    private final Map<List<Object>, Doubt> doubts = new LinkedHashMap<>();
    private final List<Symbol.Macro> premises = new ArrayList<>();
    private final Set<List<Object>> unguarded = new HashSet<>();

    private int pairs;

    Attempt(StaticProgram program, Dependences tests, Ref region, Runs runs) {
        this.program = program;
        this.tests = tests;
        this.region = region;
        this.runs = runs;
        trace = tests.trace();
    }

    /** Whether to stop. Once the proof has failed, further doubts get only a small part of the budget. */
    boolean isOver() {
        return unguarded.size() >= MOST_DOUBTS || isExhausted();
    }

    /** Charges one more pair of accesses to the budget. */
    boolean allowsPair() {
        pairs++;
        return !isOver();
    }

    private boolean isExhausted() {
        return pairs > MOST_PAIRS
                || tests.prover().isExhausted()
                || (hasFailed() && (pairs > MOST_PAIRS / 20 || tests.prover().isWeary()));
    }

    boolean hasFailed() {
        return !unguarded.isEmpty();
    }

    /** Whether a doubt about data of these names is there to stay. */
    boolean doubts(Reference one, Reference other) {
        return unguarded.contains(key(one, other));
    }

    boolean doubts(Doubt.Kind kind) {
        return doubts.values().stream().anyMatch(doubt -> doubt.kind() == kind);
    }

    void doubt(Doubt doubt) {
        List<Object> key = List.of(doubt.kind(), doubt.subject());
        unguarded.add(key);
        doubts.putIfAbsent(key, doubt);
    }

    void doubt(Doubt.Kind kind, Spot spot) {
        doubt(Doubt.at(kind, spot.name(), locate(spot), !ran(spot)));
    }

    void doubt(Doubt.Kind kind, Spot from, Spot to) {
        doubt(between(kind, from, to));
    }

    /** A doubt about two accesses, the first of which writes. */
    void doubt(Doubt.Kind kind, Reference write, Reference other, boolean guarded) {
        Doubt doubt = between(kind, write.spot(), other.spot());
        if (guarded) {
            doubts.putIfAbsent(key(write, other), doubt);
        } else if (unguarded.add(key(write, other))) {
            doubts.put(key(write, other), doubt);
        }
    }

    /** What two accesses that may meet are doubted for. */
    Doubt.Kind kindOf(Reference one, Reference other) {
        if (!one.base().equals(other.base()) || one.base().isEmpty()) {
            return Doubt.Kind.MAY_OVERLAP;
        }
        boolean indirect = trace.iteration().isPresent()
                && Stream.of(one, other)
                        .anyMatch(access -> access.place()
                                .orElseThrow()
                                .address()
                                .mentions(symbol -> tests.loop().varies(symbol)
                                        && trace.symbols().isLoaded(symbol)));
        return indirect ? Doubt.Kind.INDIRECT_INDEX : Doubt.Kind.SUBSCRIPTS;
    }

    /** A read of the data after some blocks, if one may happen. */
    Optional<Spot> laterRead(Collection<Integer> blocks, Touch data) {
        LaterUses.Outcome outcome = program.laterUses().from(trace.code(), blocks, data);
        premises.addAll(outcome.premises());
        return outcome.read();
    }

    /** Makes a premise of a constant in a statement of the region's function, which is a macro. */
    void pin(Expr.Constant macro, int statement) {
        premises.add(new Symbol.Macro(
                Expressions.macroName(macro).orElseThrow(),
                Expressions.integer(macro).orElseThrow(),
                region.unit(),
                trace.code().unit().statements().get(statement).place()));
    }

    /** Whether the macros of this build rule out the code at a moment, as {@code if (DEBUG)} does. */
    boolean isRuledOut(Moment moment) {
        return moment.facts().stream()
                        .anyMatch(fact -> !fact.poly()
                                .expanded()
                                .mentions(symbol -> symbol.macro().isEmpty()))
                && tests.prover().refutes(Prover.about(moment.facts(), List.of()), Poly.ZERO);
    }

    LoopGraph loop() {
        return trace.code().graph().loop(region.index());
    }

    Location location() {
        return runs.locate(
                region.unit(), program.pointsTo().program().region(region).place());
    }

    Statement statement(Moment moment) {
        return trace.code().unit().statements().get(moment.statement());
    }

    boolean ran(Spot spot) {
        return runs.ran(spot.function(), spot.block());
    }

    /** The guards count only if they leave no doubt. */
    Evidence evidence(List<Guard> guards) {
        if ((isExhausted() && !hasFailed()) || trace.tangled()) {
            doubt(Doubt.at(Doubt.Kind.TOO_COMPLEX, "", location(), false));
        }
        List<Symbol.Macro> macros = Stream.concat(tests.prover().premises().stream(), premises.stream())
                .toList();
        macros.stream()
                .filter(macro -> !macro.isWhole() && !hasFailed())
                .forEach(macro -> doubt(
                        Doubt.at(Doubt.Kind.MACRO, macro.owner(), runs.locate(macro.unit(), macro.place()), false)));
        List<Doubt> all = doubts.values().stream()
                .sorted(Comparator.comparing(Doubt::from).thenComparing(Doubt::to))
                .toList();
        if (hasFailed()) {
            return new Evidence(Evidence.Level.OBSERVED, all, List.of(), List.of());
        }
        List<Premise> needed = macros.stream()
                .map(macro -> new Premise(macro.name(), macro.value(), runs.locate(macro.unit(), macro.place())))
                .collect(Collectors.toMap(
                        premise -> premise.macro() + " " + premise.value(),
                        premise -> premise,
                        (first, second) -> first,
                        TreeMap::new))
                .values()
                .stream()
                .toList();
        return new Evidence(all.isEmpty() ? Evidence.Level.PROVEN : Evidence.Level.OBSERVED, all, guards, needed);
    }

    private Doubt between(Doubt.Kind kind, Spot from, Spot to) {
        return new Doubt(kind, from.name(), to.name(), locate(from), locate(to), !ran(from) || !ran(to));
    }

    private Location locate(Spot spot) {
        return runs.locate(spot.function().unit(), spot.place());
    }

    private static List<Object> key(Reference one, Reference other) {
        return List.of(one.spot().name(), other.spot().name());
    }
}
