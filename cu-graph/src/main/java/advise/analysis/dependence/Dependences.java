package advise.analysis.dependence;

import advise.analysis.algebra.Fact;
import advise.analysis.algebra.Poly;
import advise.analysis.algebra.Prover;
import advise.analysis.algebra.Symbol;
import advise.analysis.effects.Code;
import advise.analysis.pointers.StoreSet;
import advise.analysis.symbolic.Nest;
import advise.analysis.symbolic.Reference;
import advise.analysis.symbolic.Section;
import advise.analysis.symbolic.Symbols;
import advise.analysis.symbolic.Trace;
import advise.profile.Ref;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Tests between the accesses of one trace. Two accesses through one pointer meet if their addresses can be equal; for two
 * iterations, the later one gets twins of all symbols that vary. Accesses through different pointers meet unless
 * something is known of the objects.
 */
public final class Dependences {
    private final Whole whole;
    private final Trace trace;
    private final Ref region;
    private final Prover prover = new Prover();
    private final Map<Integer, List<Fact>> facts = new HashMap<>();
    private final Map<Integer, StoreSet> exposed = new HashMap<>();
    private @Nullable StoreSet atHeader;

    Dependences(Whole whole, Trace trace, Ref region) {
        this.whole = whole;
        this.trace = trace;
        this.region = region;
    }

    public Trace trace() {
        return trace;
    }

    public Prover prover() {
        return prover;
    }

    /** The loop of the trace. */
    public Nest loop() {
        return trace.iteration().orElseThrow().nest();
    }

    /** The objects that the function's own code can get at; its callees keep all others to themselves. */
    public StoreSet visibleToFunction() {
        return whole.visibleWithin(trace.code());
    }

    public boolean isSingle(StoreSet objects) {
        return whole.isSingle(objects);
    }

    /** The objects in which two accesses may meet, in two iterations or within one, judging by their pointers alone. */
    public StoreSet common(Reference one, Reference other, boolean carried) {
        if (!one.touch().meets(other.touch())
                || (one.moment().commutative() && other.moment().commutative())
                || isApart(one, other, carried)
                || isApart(other, one, carried)) {
            return StoreSet.EMPTY;
        }
        StoreSet objects = one.touch().objects().within(other.touch().objects());
        return carried ? objects.within(atHeader()) : objects;
    }

    /** Whether an access can meet one of another iteration at all. */
    public boolean outlivesIteration(Reference access) {
        return access.touch().objects().meets(atHeader())
                && access.base()
                        .filter(loop()::varies)
                        .flatMap(trace.symbols()::source)
                        .filter(new Symbols.Source.Own(true)::equals)
                        .isEmpty();
    }

    /** Whether {@code later} may touch what {@code earlier} did in some iteration before. */
    public boolean mayCarry(Reference earlier, Reference later) {
        return mayCarry(earlier, later, twin -> List.of());
    }

    /** The same under further facts, which are given the means to speak of the later iteration. */
    public boolean mayCarry(Reference earlier, Reference later, Function<UnaryOperator<Poly>, List<Fact>> given) {
        if (common(earlier, later, true).isEmpty()) {
            return false;
        }
        UnaryOperator<Poly> twin = twins(loop()::varies);
        Poly counter = Poly.of(loop().counter());
        List<Fact> relation = new ArrayList<>(given.apply(twin));
        relation.add(Fact.below(counter, twin.apply(counter)));
        return mayMeet(earlier, later, twin, relation);
    }

    /** Whether two accesses may touch the same bytes within one iteration or call. */
    public boolean mayMeetWithin(Reference one, Reference other) {
        if (common(one, other, false).isEmpty()) {
            return false;
        }
        Reference first = one.number() <= other.number() ? one : other;
        Reference second = one.number() <= other.number() ? other : one;
        List<Nest> nests = first.moment().nests();
        Predicate<Symbol> repeats = nests.isEmpty() ? symbol -> false : nests.get(nests.size() - 1)::varies;
        return trace.tangled() || mayMeet(second, first, twins(repeats), List.of());
    }

    /** Whether, within one iteration or call, the one access can run before the other. */
    public boolean mayPrecede(Reference one, Reference other) {
        return one.number() <= other.number()
                || trace.tangled()
                || one.moment().part().equals(other.moment().part())
                || one.moment().statement() == other.moment().statement();
    }

    /** The objects in which a read may find a value from before its iteration or call. */
    public StoreSet exposed(Reference read) {
        return exposed.computeIfAbsent(read.number(), key -> new Coverage(whole, prover, read).exposed());
    }

    /** Whether every iteration overwrites all that this write stored in any. */
    public boolean isAlwaysOverwritten(Reference write) {
        return isWithinFixed(write, loop().sections());
    }

    /** Whether every iteration has overwritten, before a read, all that a write stored in any. */
    public boolean isOverwrittenBefore(Reference write, Reference read) {
        return isWithinFixed(write, read.moment().written());
    }

    /** Whether a KILL of what it writes follows it in every complete iteration. */
    public boolean isKilledAfter(Reference write) {
        return loop().kills().stream()
                .anyMatch(kill -> kill.base() != null
                        && write.base().equals(Optional.of(kill.base()))
                        && write.touch()
                                .members()
                                .path()
                                .containsAll(kill.members().path())
                        && !write.moment().written().contains(kill));
    }

    private boolean isWithinFixed(Reference write, List<? extends Section> sections) {
        return new Coverage(whole, prover, write)
                .isWithin(sections.stream()
                        .flatMap(section -> section instanceof Section.Bytes bytes ? Stream.of(bytes) : Stream.empty())
                        .filter(bytes -> !bytes.dependsOn(loop()::varies))
                        .toList());
    }

    private boolean mayMeet(Reference one, Reference other, UnaryOperator<Poly> twin, List<Fact> relation) {
        if (one.place().isEmpty() || other.place().isEmpty()) {
            return true;
        }
        Reference.Bytes first = one.place().get();
        Reference.Bytes second = other.place().get();
        if (!Poly.of(first.base()).equals(twin.apply(Poly.of(second.base())))) {
            return true;
        }
        Poly distance = twin.apply(second.address()).minus(first.address());
        List<Fact> system = new ArrayList<>(Fact.between(
                twin.apply(second.size()).times(-1).plus(1),
                distance,
                first.size().plus(-1)));
        if (system.stream()
                .anyMatch(fact -> fact.poly().isConstant() && fact.poly().constant() < 0)) {
            return false;
        }
        system.addAll(relation);
        system.addAll(factsOf(one));
        factsOf(other).forEach(fact -> system.add(fact.map(twin)));
        return !prover.refutes(system, distance);
    }

    private List<Fact> factsOf(Reference access) {
        return facts.computeIfAbsent(access.number(), key -> {
            Reference.Bytes bytes = access.place().orElseThrow();
            List<Poly> subjects = new ArrayList<>(List.of(bytes.address(), bytes.size()));
            trace.iteration()
                    .ifPresent(
                            iteration -> subjects.add(Poly.of(iteration.nest().counter())));
            List<Fact> known = Prover.about(access.moment().facts(), subjects);
            known.add(Fact.atMost(Poly.ONE, bytes.size()));
            return known;
        });
    }

    /** Whether what is known of the first access's pointer sets it apart from the second's. */
    private boolean isApart(Reference one, Reference other, boolean carried) {
        Symbols.Source source = one.base().flatMap(trace.symbols()::source).orElse(null);
        if (source == null) {
            return false;
        }
        Symbol base = one.base().orElseThrow();
        boolean anew = carried && source instanceof Symbols.Source.Own && loop().varies(base);
        if (anew && source.equals(new Symbols.Source.Own(true))) {
            return true;
        }
        Symbol otherBase = other.base().orElse(null);
        if (otherBase == null || otherBase.equals(base)) {
            return otherBase != null && anew;
        }
        Symbols.Source otherSource = trace.symbols().source(otherBase).orElse(null);
        if (source instanceof Symbols.Source.Parameter parameter) {
            return (otherSource != null && isRestricted(parameter))
                    || (otherSource instanceof Symbols.Source.Parameter second
                            && whole.areApart(trace.code().ref(), parameter.position(), second.position()));
        }
        // No pointer can lead to an object that is younger than the pointer is.
        return otherSource instanceof Symbols.Source.Own
                || (otherBase.age() < base.age() && !(carried && loop().varies(otherBase)));
    }

    private boolean isRestricted(Symbols.Source.Parameter parameter) {
        Code code = trace.code();
        return code.unit()
                .variables()
                .get(code.graph().function().parameters().get(parameter.position()))
                .restricted();
    }

    private StoreSet atHeader() {
        if (atHeader == null) {
            atHeader = whole.visibleAtHeader(trace.code(), trace.code().graph().loop(region.index()));
        }
        return atHeader;
    }

    private static UnaryOperator<Poly> twins(Predicate<Symbol> renamed) {
        return poly -> poly.substitute(symbol -> renamed.test(symbol) ? Poly.of(symbol.twin()) : null);
    }
}
