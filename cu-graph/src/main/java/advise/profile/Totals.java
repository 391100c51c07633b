package advise.profile;

import advise.model.Counter;
import advise.model.Place;
import advise.model.Region;
import advise.model.Site;
import advise.model.Unit;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The sum of the runs merged so far. Its size depends on the program, not on the number of runs. */
final class Totals {
    private final Program program;
    private final Map<Ref, RegionTotals> regions = new HashMap<>();
    private final Map<Ref, Long> counts = new HashMap<>();
    private final Map<Data, Long> sizes = new HashMap<>();
    private final List<Exit> exits = new ArrayList<>();
    private final Map<Exit, Integer> exitNumbers = new HashMap<>();
    private final Map<Ref, List<Ref>> repeats = new HashMap<>();
    private final Map<Ref, CallTally> calls = new HashMap<>();
    private final BitSet allExits = new BitSet();
    private final Set<Observation> observations = new LinkedHashSet<>();
    private final Set<Access> initialReads = new HashSet<>();
    private final Set<List<Object>> loopsOfFullRuns = new HashSet<>();
    private long work;

    Totals(Program program) {
        this.program = program;
        for (int unit = 0; unit < program.units().size(); unit++) {
            List<Site> sites = program.units().get(unit).sites();
            for (int site = 0; site < sites.size(); site++) {
                if (sites.get(site).repeats() != Unit.NONE) {
                    repeats.computeIfAbsent(
                                    new Ref(unit, sites.get(site).repeats()), first -> new ArrayList<>(List.of(first)))
                            .add(new Ref(unit, site));
                }
            }
        }
    }

    /** A traced site, and those that its facts also hold for. */
    List<Ref> withRepeats(Ref site) {
        return repeats.getOrDefault(site, List.of(site));
    }

    Program program() {
        return program;
    }

    RegionTotals of(Ref region) {
        return regions.computeIfAbsent(region, key -> new RegionTotals());
    }

    void count(Ref counter, long count) {
        if (count > 0) {
            counts.merge(counter, count, Long::sum);
        }
    }

    boolean isCounted(Ref counter) {
        return counts.containsKey(counter);
    }

    /** A run entered the region, and saw all its instances. */
    void noteSeenWhole(Ref region, Tally tally, boolean focused) {
        if (tally.iterations() > 0 || program.region(region) instanceof Region.Function) {
            of(region).noteSeenWhole();
        }
        if (tally.iterations() > 0 && !focused) {
            loopsOfFullRuns.add(placeOf(region));
        }
    }

    /** In this or another build of its file. Full runs must have been merged first. */
    boolean ranInFullRun(Ref loop) {
        return loopsOfFullRuns.contains(placeOf(loop));
    }

    private List<Object> placeOf(Ref region) {
        Place place = program.region(region).place();
        return List.of(program.unit(region).files().get(place.file()).path(), place.line(), place.column());
    }

    void addWorkOutsideFocus(long amount) {
        work += amount;
    }

    void add(Ref call, CallTally tally) {
        calls.merge(call, tally, CallTally::merge);
        addWork(call.sibling(program.unit(call).regionOfCall(call.index())), tally.spent());
    }

    void add(Observation observation) {
        observations.add(observation);
    }

    void addInitialRead(Access access) {
        initialReads.add(access);
    }

    void measure(Data data, long size) {
        sizes.merge(data, size, Math::max);
    }

    void addExit(Exit exit) {
        allExits.set(numberOf(exit));
    }

    int numberOf(Exit exit) {
        return exitNumbers.computeIfAbsent(exit, key -> {
            exits.add(key);
            return exits.size() - 1;
        });
    }

    /** Once true, this stays true as more runs are merged. */
    boolean reachesTracedCode(Exit exit) {
        return exit.definitions().stream().anyMatch(this::ran);
    }

    private boolean ran(Ref function) {
        int entry = program.unit(function)
                .functionOf(function.index())
                .blocks()
                .get(0)
                .counter();
        return counts.containsKey(function.sibling(entry));
    }

    private void addWork(Ref region, long amount) {
        work += amount;
        of(region).addWork(amount, true);
        for (Ref inner = region; program.region(inner) instanceof Region.Loop loop; ) {
            inner = inner.sibling(loop.parent());
            of(inner).addWork(amount, false);
        }
    }

    Profile finish(List<Run> runs, List<LeftOut> leftOut) {
        counts.forEach((ref, count) -> {
            Unit unit = program.unit(ref);
            Counter counter = unit.counters().get(ref.index());
            addWork(ref.sibling(counter.region()), count * counter.cost());
        });
        Map<BitSet, List<OutsideCall>> shared = new HashMap<>();
        Map<Ref, RegionProfile> profiles = new TreeMap<>();
        regions.forEach((ref, totals) ->
                profiles.put(ref, totals.finish(numbers -> shared.computeIfAbsent(numbers, this::outsideCalls))));
        return new Profile(
                program,
                runs,
                leftOut,
                work,
                Collections.unmodifiableMap(profiles),
                Collections.unmodifiableMap(counts),
                Collections.unmodifiableMap(sizes),
                Collections.unmodifiableMap(calls),
                outsideCalls(allExits),
                List.copyOf(observations),
                Collections.unmodifiableSet(initialReads));
    }

    private List<OutsideCall> outsideCalls(BitSet numbers) {
        return numbers.stream()
                .mapToObj(exits::get)
                .filter(exit -> !reachesTracedCode(exit))
                .map(Exit::call)
                .distinct()
                .sorted(Comparator.comparing(OutsideCall::call))
                .toList();
    }
}
