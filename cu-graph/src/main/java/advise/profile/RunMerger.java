package advise.profile;

import advise.model.Callee;
import advise.model.Region;
import advise.model.Unit;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Reads the rest of a run file, after its header, into the totals. */
final class RunMerger {
    private static final int TRACED = 1;
    private static final int RAN_UNTRACED = 2;
    private static final List<Dependence.Kind> KINDS =
            List.of(Dependence.Kind.RAW, Dependence.Kind.WAR, Dependence.Kind.WAW);
    private static final List<Observation.Kind> OBSERVATIONS = List.of(Observation.Kind.values());
    private static final int CARRIED = 4;
    private static final int ACROSS_ANNOTATION = 8;
    private static final int EXPOSED = 1;
    private static final int LIVE_OUT_OF_LAST = 2;
    private static final int LIVE_OUT_OF_ANY = 4;

    private final RunReader in;
    private final Totals totals;
    private final Program program;
    private final List<Integer> units;
    private final Numbering regions;
    private final Numbering calls;
    private final Numbering sites;
    private final Numbering variables;
    private final Numbering targets;
    private final Map<String, List<Ref>> externalFunctions = new HashMap<>();
    private final List<Data> objects = new ArrayList<>();
    /** Times are readings of the work counter. */
    private final Map<Ref, Long> firstEnded = new HashMap<>();

    private final long[] lastRan;
    private final Sight sight;
    /** Whether the run's counts add to the shares. If not, they only show that something happened. */
    private final boolean weighs;

    /** Takes the indices in the program of the units that the run loaded. */
    RunMerger(RunReader in, Totals totals, List<Integer> units, Optional<FocusRecord> focus) {
        this.in = in;
        this.totals = totals;
        this.program = totals.program();
        this.units = units;
        this.regions = new Numbering(in, program, units, Unit::regions);
        this.calls = new Numbering(in, program, units, Unit::calls);
        this.sites = new Numbering(in, program, units, Unit::sites);
        this.variables = new Numbering(in, program, units, Unit::variables);
        this.targets = new Numbering(in, program, units, Unit::targets);
        in.require(calls.end() <= in.remaining(), "it is cut off");
        this.lastRan = new long[calls.end()];
        this.sight = new Sight(
                program,
                focus.isPresent(),
                focus.stream()
                        .flatMap(found -> found.loops().stream())
                        .map(regions::ref)
                        .toList());
        // The time outside the focus belongs to no region, and would thin out the shares that a full run gives them.
        this.weighs = sight.loops().stream().noneMatch(totals::ranInFullRun);
    }

    void merge(RunHeader header) {
        header.focus().filter(focus -> weighs).ifPresent(focus -> totals.addWorkOutsideFocus(focus.workOutside()));
        units.forEach(this::readUnit);
        Set<Gap> gaps = gapsOf(header);
        for (int number = 1; number < regions.end(); number++) {
            readRegion(regions.ref(number), gaps);
        }
        for (int number = 1; number < calls.end(); number++) {
            readCall(number);
        }
        repeat(this::readObject);
        repeat(this::readDependence);
        repeat(this::readUsage);
        readExits();
        repeat(this::readObservation);
        in.end();
    }

    private void repeat(Runnable reader) {
        for (int count = in.count(); count > 0; count--) {
            reader.run();
        }
    }

    private void readUnit(int index) {
        Unit unit = program.units().get(index);
        for (int counter = 0; counter < unit.counters().size(); counter++) {
            var ref = new Ref(index, counter);
            long count = in.number();
            totals.count(ref, weighs ? count : totals.isCounted(ref) ? 0 : Math.min(count, 1));
        }
        for (int region = 0; region < unit.regions().size(); region++) {
            if (unit.regions().get(region) instanceof Region.Function function && function.external()) {
                externalFunctions
                        .computeIfAbsent(function.name(), name -> new ArrayList<>())
                        .add(new Ref(index, region));
            }
        }
    }

    private Set<Gap> gapsOf(RunHeader header) {
        Set<Gap> gaps = EnumSet.noneOf(Gap.class);
        if (header.run().cutShort().isPresent() || header.run().focused()) {
            gaps.add(Gap.PARTIAL_RUN);
        }
        if (header.threads()) {
            gaps.add(Gap.THREADS);
        }
        if (!externalFunctions.containsKey("main")) {
            gaps.add(Gap.UNTRACED_MAIN);
        }
        return gaps;
    }

    private void readRegion(Ref region, Set<Gap> gaps) {
        int flags = in.below(4);
        boolean whole = sight.isWhole(region);
        if (!whole) {
            totals.of(region).noteOutsideFocus();
        } else if ((flags & RAN_UNTRACED) != 0) {
            totals.of(region).add(Set.of(Gap.RAN_UNTRACED));
        }
        if ((flags & TRACED) != 0) {
            var tally = new Tally(in.number(), in.number(), in.number(), in.number(), in.number(), in.number(), wide());
            long ended = in.number();
            add(region, sight.isBlind(region) ? Tally.ZERO.withWork(tally.work()) : tally);
            if (whole) {
                totals.of(region).add(gaps);
                totals.noteSeenWhole(region, tally, sight.focused());
            }
            if (whole && ended > 0) {
                firstEnded.put(region, ended);
            }
        }
    }

    private void add(Ref region, Tally tally) {
        totals.of(region)
                .add(weighs ? tally : tally.asEvidence(totals.of(region).hasIterated()));
    }

    private double wide() {
        double high = unsigned(in.bits());
        return high * 0x1p64 + unsigned(in.bits());
    }

    private static double unsigned(long bits) {
        return (double) bits + (bits < 0 ? 0x1p64 : 0);
    }

    private void readCall(int number) {
        Ref call = calls.ref(number);
        long instances = in.number();
        long work = in.number();
        long spent = in.number();
        lastRan[number] = in.number();
        var tally = new CallTally(instances, work, spent, Long.rotateRight(in.bits(), number - call.index()));
        if (!tally.equals(CallTally.ZERO)) {
            totals.add(call, weighs ? tally : new CallTally(Math.min(instances, 1), 0, 0, tally.after()));
        }
    }

    private void readObject() {
        int variable = variables.readNumber();
        List<Ref> path = new ArrayList<>();
        for (int i = 0; i < 3; i++) {
            int call = calls.readNumber();
            if (call != 0) {
                path.add(calls.ref(call));
            }
        }
        Data data = variable != 0
                ? new Data.Named(variables.ref(variable))
                : path.isEmpty() ? new Data.Foreign() : new Data.Heap(List.copyOf(path));
        objects.add(data);
        totals.measure(data, in.number());
    }

    private Data readData() {
        return objects.get(in.below(objects.size()));
    }

    private void readDependence() {
        Ref region = regions.read();
        int code = in.below(2 * ACROSS_ANNOTATION);
        in.require(code % CARRIED < KINDS.size(), "a dependence is of no kind");
        Dependence.Kind kind = KINDS.get(code % CARRIED);
        Data data = readData();
        Ref from = sites.read();
        Ref to = sites.read();
        Part fromPart = readPart(region, from);
        Part toPart = readPart(region, to);
        long least = in.number();
        // A signal can end the run between noting a dependence and noting its distance.
        long distance = (code & CARRIED) != 0 ? Math.max(least, 1) : 0;
        boolean exposed = in.below(2) == 1;
        if (sight.isBlind(region)) {
            return;
        }
        for (Ref earlier : totals.withRepeats(from)) {
            for (Ref later : totals.withRepeats(to)) {
                totals.of(region)
                        .add(
                                new Dependence(kind, data, earlier, later, fromPart, toPart, distance, exposed),
                                code >= ACROSS_ANNOTATION && !sight.focused());
            }
        }
    }

    private Part readPart(Ref region, Ref site) {
        int step = in.below(Integer.MAX_VALUE);
        int number = step >> 2;
        return switch (step & 3) {
            case 0 -> Parts.ofSite(program, region, site);
            case 1 -> number == 0 ? Parts.UNKNOWN : Parts.ofCall(program, region, calls.ref(number));
            default -> new Part(Part.Kind.LOOP, regions.ref(number).index());
        };
    }

    private void readUsage() {
        Optional<Ref> loop = regions.readIfAny();
        List<Ref> alike = totals.withRepeats(sites.read());
        Data data = readData();
        int flags = in.below(8);
        Usage.LiveOut liveOut = (flags & LIVE_OUT_OF_ANY) != 0
                ? Usage.LiveOut.ANY_ITERATION
                : (flags & LIVE_OUT_OF_LAST) != 0 ? Usage.LiveOut.LAST_ITERATION : Usage.LiveOut.NONE;
        var usage = new Usage((flags & EXPOSED) != 0, liveOut);
        if (loop.filter(sight::isBlind).isPresent()) {
            return;
        }
        for (Ref site : alike) {
            var access = new Access(site, data);
            loop.ifPresentOrElse(found -> totals.of(found).add(access, usage), () -> totals.addInitialRead(access));
        }
    }

    /** Between the instances of a focus, code that is not traced may write anything, so a read refutes nothing. */
    private void readObservation() {
        Observation.Kind kind = OBSERVATIONS.get(in.below(OBSERVATIONS.size()));
        Ref call = calls.read();
        int argument = in.below(Integer.MAX_VALUE);
        totals.add(new Observation(
                sight.focused() && kind == Observation.Kind.READ ? Observation.Kind.SKIPPED : kind,
                call,
                argument,
                readData(),
                regions.readIfAny(),
                sites.readIfAny(),
                sites.readIfAny()));
    }

    private void readExits() {
        NavigableMap<Long, BitSet> unknownByTime = new TreeMap<>(Comparator.reverseOrder());
        repeat(() -> {
            int loop = regions.readNumber();
            int call = calls.readNumber();
            exitOf(calls.ref(call), targets.readNumber()).ifPresent(exit -> {
                totals.addExit(exit);
                if (loop != 0) {
                    totals.of(regions.ref(loop)).addExit(totals.numberOf(exit));
                } else if (!exit.call().modelled() && !totals.reachesTracedCode(exit)) {
                    unknownByTime
                            .computeIfAbsent(lastRan[call], time -> new BitSet())
                            .set(totals.numberOf(exit));
                }
            });
        });
        noteLaterExits(unknownByTime);
    }

    /** Takes the unknown calls by the time that they last ran, latest first. */
    private void noteLaterExits(NavigableMap<Long, BitSet> unknownByTime) {
        var later = new BitSet();
        for (BitSet exits : unknownByTime.values()) {
            later.or(exits);
            exits.or(later);
        }
        firstEnded.forEach((loop, ended) -> Optional.ofNullable(unknownByTime.floorEntry(ended))
                .ifPresent(since -> totals.of(loop).addLaterExits(since.getValue())));
    }

    /** Nothing for a pointer to a known target: those are traced or pure. */
    private Optional<Exit> exitOf(Ref call, int target) {
        Callee callee = program.call(call).callee();
        if (target != 0 || callee.kind() == Callee.Kind.TRACED) {
            return Optional.empty();
        }
        List<Ref> definitions = callee.kind() == Callee.Kind.EXTERNAL
                ? externalFunctions.getOrDefault(callee.name(), List.of())
                : List.of();
        var outside = new OutsideCall(call, callee.name(), callee.kind() == Callee.Kind.LIBRARY);
        return Optional.of(new Exit(outside, definitions));
    }
}
