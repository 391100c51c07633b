package advise.profile;

import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** What the runs merged so far saw of one region. Exits go by their numbers in {@link Totals}. */
final class RegionTotals {
    private static final Comparator<Data> DATA_ORDER = RegionTotals::compare;
    private static final Comparator<Part> PART_ORDER =
            Comparator.comparing(Part::kind).thenComparingInt(Part::index);
    private static final Comparator<Access> ACCESS_ORDER =
            Comparator.comparing(Access::site).thenComparing(Access::data, DATA_ORDER);
    private static final Comparator<Dependence> DEPENDENCE_ORDER = Comparator.comparing(Dependence::kind)
            .thenComparing(Dependence::from)
            .thenComparing(Dependence::to)
            .thenComparing(Dependence::data, DATA_ORDER)
            .thenComparing(Dependence::fromPart, PART_ORDER)
            .thenComparing(Dependence::toPart, PART_ORDER)
            .thenComparingLong(Dependence::distance);

    private Tally tally = Tally.ZERO;
    private long exclusiveWork;
    private final Map<Dependence, Dependence> dependences = new HashMap<>();
    private final Map<Dependence, Boolean> alwaysAcross = new HashMap<>();
    private final Map<Access, Usage> accesses = new HashMap<>();
    private final BitSet exits = new BitSet(0);
    private final BitSet laterExits = new BitSet(0);
    private final Set<Gap> gaps = EnumSet.noneOf(Gap.class);
    private long lexicalWork;
    private boolean outsideFocus;
    private boolean seenWhole;

    void add(Tally more) {
        tally = tally.merge(more);
    }

    boolean hasIterated() {
        return tally.iterations() > 0;
    }

    void noteOutsideFocus() {
        outsideFocus = true;
    }

    void noteSeenWhole() {
        seenWhole = true;
    }

    void add(Set<Gap> more) {
        gaps.addAll(more);
    }

    void add(Dependence dependence, boolean acrossAnnotation) {
        if (dependence.carried() && dependence.kind() == Dependence.Kind.RAW) {
            alwaysAcross.merge(with(dependence, 1, false), acrossAnnotation, Boolean::logicalAnd);
        }
        dependences.merge(
                with(dependence, Math.min(dependence.distance(), 1), false),
                dependence,
                (a, b) -> with(a, Math.min(a.distance(), b.distance()), a.exposed() || b.exposed()));
    }

    private static Dependence with(Dependence d, long distance, boolean exposed) {
        return d.distance() == distance && d.exposed() == exposed
                ? d
                : new Dependence(d.kind(), d.data(), d.from(), d.to(), d.fromPart(), d.toPart(), distance, exposed);
    }

    void add(Access access, Usage usage) {
        accesses.merge(access, usage, Usage::merge);
    }

    void addExit(int number) {
        exits.set(number);
    }

    void addLaterExits(BitSet numbers) {
        laterExits.or(numbers);
    }

    /** Adds work of the region's own code, or of a loop within it. */
    void addWork(long work, boolean own) {
        exclusiveWork += own ? work : 0;
        lexicalWork += work;
    }

    RegionProfile finish(Function<BitSet, List<OutsideCall>> outsideCalls) {
        if (outsideFocus && !seenWhole) {
            gaps.add(Gap.OUT_OF_FOCUS);
        }
        Map<Access, Usage> sorted = new LinkedHashMap<>();
        accesses.entrySet().stream()
                .sorted(Map.Entry.comparingByKey(ACCESS_ORDER))
                .forEach(entry -> sorted.put(entry.getKey(), entry.getValue()));
        return new RegionProfile(
                // Counters also see the work done without a frame, and on other threads.
                tally.withWork(Math.max(tally.work(), lexicalWork)),
                exclusiveWork,
                dependences.values().stream().sorted(DEPENDENCE_ORDER).toList(),
                Collections.unmodifiableMap(sorted),
                outsideCalls.apply(exits),
                outsideCalls.apply(laterExits),
                Collections.unmodifiableSet(gaps),
                alwaysAcross.entrySet().stream()
                        .filter(Map.Entry::getValue)
                        .map(entry -> dependences.get(entry.getKey()))
                        .collect(Collectors.toUnmodifiableSet()));
    }

    private static int compare(Data a, Data b) {
        List<Ref> left = refsOf(a);
        List<Ref> right = refsOf(b);
        int order = Boolean.compare(a instanceof Data.Heap, b instanceof Data.Heap);
        for (int i = 0; order == 0 && i < Math.min(left.size(), right.size()); i++) {
            order = left.get(i).compareTo(right.get(i));
        }
        return order != 0 ? order : Integer.compare(left.size(), right.size());
    }

    private static List<Ref> refsOf(Data data) {
        if (data instanceof Data.Named named) {
            return List.of(named.variable());
        }
        return data instanceof Data.Heap heap ? heap.calls() : List.of();
    }
}
