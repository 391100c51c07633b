package advise.analysis.dependence;

import static java.util.Objects.requireNonNull;

import advise.analysis.algebra.Fact;
import advise.analysis.algebra.Poly;
import advise.analysis.algebra.Prover;
import advise.analysis.algebra.Symbol;
import advise.analysis.pointers.StoreSet;
import advise.analysis.symbolic.Nest;
import advise.analysis.symbolic.Reference;
import advise.analysis.symbolic.Section;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Whether the bytes of an access were all written before it. For a section that loops wrote, division by their strides
 * finds the iterations that wrote this address, and those must be among the ones that ran. Where no one section is
 * enough, what it leaves open is tried on the others.
 */
final class Coverage {
    private static final int MOST_SECTIONS = 16;
    private static final int DEEPEST = 4;

    private final Whole whole;
    private final Prover prover;
    private final Reference access;

    Coverage(Whole whole, Prover prover, Reference access) {
        this.whole = whole;
        this.prover = prover;
        this.access = access;
    }

    /** The objects in which the access may find an older value. */
    StoreSet exposed() {
        StoreSet objects = access.touch().objects();
        List<Section.Bytes> sections = new ArrayList<>();
        for (Section section : access.moment().written()) {
            if (section instanceof Section.Bytes bytes) {
                sections.add(bytes);
            } else if (section instanceof Section.Whole dead
                    && access.touch()
                            .members()
                            .path()
                            .containsAll(dead.members().path())) {
                if (dead.base() != null && access.base().equals(Optional.of(dead.base()))) {
                    return StoreSet.EMPTY;
                }
                objects = dead.each() || whole.isSingle(dead.objects()) ? objects.minus(dead.objects()) : objects;
            }
        }
        for (Nest nest : access.moment().nests()) {
            nest.sections().forEach(bytes -> sections.add(bytes.over(nest.counter(), Poly.of(nest.counter()))));
        }
        return objects.isEmpty() || isWithin(sections) ? StoreSet.EMPTY : objects;
    }

    boolean isWithin(List<Section.Bytes> sections) {
        if (access.place().isEmpty()) {
            return false;
        }
        Reference.Bytes bytes = access.place().get();
        List<List<Fact>> ways = sections.stream()
                .filter(section -> section.base().equals(bytes.base()))
                .flatMap(section ->
                        Stream.of(false, true).flatMap(nearest -> conditions(section, bytes, nearest).stream()))
                .distinct()
                .limit(MOST_SECTIONS)
                .toList();
        return isCovered(access.moment().facts(), ways, 0);
    }

    private boolean isCovered(List<Fact> facts, List<List<Fact>> ways, int depth) {
        List<List<Fact>> open = new ArrayList<>();
        for (List<Fact> way : ways) {
            List<Fact> unproven = way.stream()
                    .filter(condition -> !prover.proves(facts, condition))
                    .toList();
            if (unproven.isEmpty()) {
                return true;
            }
            open.add(unproven);
        }
        open.removeIf(way -> way.stream().anyMatch(condition -> prover.provesAlways(facts, condition.negated())));
        if (open.size() < 2 || depth == DEEPEST) {
            return false;
        }
        open.sort(Comparator.comparingInt(List::size));
        return open.get(0).stream().allMatch(condition -> {
            List<Fact> otherwise = new ArrayList<>(facts);
            otherwise.add(0, condition.negated());
            return isCovered(otherwise, open.subList(1, open.size()), depth + 1);
        });
    }

    /** What must hold for the section to contain the bytes; empty if it plainly does not. */
    private static Optional<List<Fact>> conditions(Section.Bytes section, Reference.Bytes bytes, boolean nearest) {
        Map<Symbol, Poly> strides = new HashMap<>();
        Predicate<Symbol> isCounter = symbol ->
                section.spans().stream().anyMatch(span -> span.counter().equals(symbol));
        for (Section.Span span : section.spans()) {
            Optional<Poly> stride = section.address().slope(span.counter()).filter(slope -> !slope.mentions(isCounter));
            if (stride.isEmpty()) {
                return Optional.empty();
            }
            strides.put(span.counter(), stride.get());
        }
        Poly rest = bytes.address()
                .minus(section.address().substitute(symbol -> isCounter.test(symbol) ? Poly.ZERO : null));
        Map<Symbol, Poly> solved = new HashMap<>();
        for (Symbol counter : longestFirst(strides)) {
            Poly stride = requireNonNull(strides.get(counter));
            Poly rounded = nearest && stride.isConstant() ? rest.plus(Math.abs(stride.constant()) / 2) : rest;
            Poly iteration = stride.equals(Poly.ZERO)
                    ? Poly.ZERO
                    : rounded.divide(stride).quotient();
            solved.put(counter, iteration);
            rest = rest.minus(iteration.times(stride));
        }
        List<Fact> conditions = new ArrayList<>(Fact.between(
                Poly.ZERO, rest, section.size().substitute(solved::get).minus(bytes.size())));
        Map<Symbol, Poly> outer = new HashMap<>();
        for (Section.Span span : section.spans()) {
            Poly iteration = requireNonNull(solved.get(span.counter()));
            conditions.addAll(Fact.between(
                    Poly.ZERO, iteration, span.count().substitute(outer::get).plus(-1)));
            outer.put(span.counter(), iteration);
        }
        conditions.removeIf(fact -> fact.poly().isConstant() && fact.poly().constant() >= 0);
        return Optional.of(conditions)
                .filter(all -> all.stream().noneMatch(fact -> fact.poly().isConstant()));
    }

    private static List<Symbol> longestFirst(Map<Symbol, Poly> strides) {
        Comparator<Poly> byLength = Comparator.comparingInt(Poly::degree)
                .thenComparingLong(stride -> Poly.gcd(stride.content(), stride.constant()));
        return strides.entrySet().stream()
                .sorted(Map.Entry.<Symbol, Poly>comparingByValue(byLength)
                        .reversed()
                        .thenComparing(Map.Entry::getKey))
                .map(Map.Entry::getKey)
                .toList();
    }
}
