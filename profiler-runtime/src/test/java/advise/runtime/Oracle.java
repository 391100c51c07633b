package advise.runtime;

import advise.profile.Access;
import advise.profile.Data;
import advise.profile.Dependence;
import advise.profile.Part;
import advise.profile.Ref;
import advise.profile.Usage.LiveOut;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The facts of a run by their definitions: for each byte it keeps every access, each with the whole stack. */
final class Oracle {
    /** One execution of a function or a loop. */
    static final class Instance {
        final int region;
        final boolean loop;
        int iteration;
        int trips;
        Part part;

        Instance(int region, boolean loop) {
            this.region = region;
            this.loop = loop;
        }
    }

    private record Level(Instance instance, int iteration, Part part) {}

    private record Event(Ref site, List<Level> stack) {}

    private static final class History {
        Data data = new Data.Foreign();
        Event write;
        final Set<Event> reads = new HashSet<>();
    }

    record Key(
            int region,
            Dependence.Kind kind,
            Data data,
            Ref from,
            Ref to,
            Part fromPart,
            Part toPart,
            boolean carried) {}

    record Use(int loop, Access access) {}

    record Counts(long instances, long emptyInstances, long iterations, long mostIterations) {
        Counts plus(Counts other) {
            return new Counts(
                    instances + other.instances,
                    emptyInstances + other.emptyInstances,
                    iterations + other.iterations,
                    Math.max(mostIterations, other.mostIterations));
        }
    }

    final List<Instance> stack = new ArrayList<>();
    final Map<Key, Long> distances = new HashMap<>();
    final Set<Key> exposedReads = new HashSet<>();
    final Map<Use, Boolean> exposed = new HashMap<>();
    final Map<Use, LiveOut> liveOut = new HashMap<>();
    /** The runtime may lose track of the last iteration once the loop has ended again, or if it is re-entered. */
    final Map<Use, LiveOut> liveOutAtMost = new HashMap<>();

    final Map<Integer, Counts> counts = new TreeMap<>();

    private final Map<Long, History> bytes = new HashMap<>();
    private final Map<Integer, Instance> lastEnded = new HashMap<>();
    private final Set<Integer> reentered = new HashSet<>();

    Instance top() {
        return stack.get(stack.size() - 1);
    }

    void push(int region, boolean loop) {
        if (stack.stream().anyMatch(active -> active.region == region)) {
            reentered.add(region);
        }
        stack.add(new Instance(region, loop));
    }

    void pop(boolean testFailed) {
        Instance ended = stack.remove(stack.size() - 1);
        ended.trips = ended.iteration - (testFailed ? 1 : 0);
        if (ended.trips > 0) {
            lastEnded.put(ended.region, ended);
        }
        counts.merge(
                ended.region,
                new Counts(1, ended.loop && ended.trips == 0 ? 1 : 0, ended.trips, ended.trips),
                Counts::plus);
    }

    private History at(long address) {
        return bytes.computeIfAbsent(address, key -> new History());
    }

    private Event event(int site) {
        return new Event(
                new Ref(0, site),
                stack.stream().map(i -> new Level(i, i.iteration, i.part)).toList());
    }

    void reset(long address, int size, Data data) {
        for (long i = address; i < address + size; i++) {
            bytes.remove(i);
            at(i).data = data;
        }
    }

    void move(long from, int oldSize, long to, int size, Data data) {
        List<History> kept = new ArrayList<>();
        for (int i = 0; i < Math.min(oldSize, size); i++) {
            kept.add(at(from + i));
        }
        reset(from, oldSize, new Data.Foreign());
        reset(to, size, data);
        for (int i = 0; i < kept.size(); i++) {
            bytes.put(to + i, kept.get(i));
        }
    }

    void read(int site, long address, int size) {
        Event read = event(site);
        for (long i = address; i < address + size; i++) {
            History history = at(i);
            int common = history.write == null ? 0 : common(history.write, read);
            use(read, history.data, common);
            if (history.write != null) {
                depend(Dependence.Kind.RAW, history, history.write, read);
                liveOut(history, common);
            }
            history.reads.add(read);
        }
    }

    void write(int site, long address, int size) {
        Event write = event(site);
        for (long i = address; i < address + size; i++) {
            overwrite(at(i), write);
        }
    }

    void free(int site, long address, int size) {
        Event write = event(site);
        for (long i = address; i < address + size; i++) {
            if (at(i).write != null || !at(i).reads.isEmpty()) {
                overwrite(at(i), write);
            }
        }
        reset(address, size, new Data.Foreign());
    }

    private void overwrite(History history, Event write) {
        use(write, history.data, Integer.MAX_VALUE);
        history.reads.forEach(read -> depend(Dependence.Kind.WAR, history, read, write));
        if (history.write != null) {
            depend(Dependence.Kind.WAW, history, history.write, write);
        }
        history.reads.clear();
        history.write = write;
    }

    /** How many instances hold both events. */
    private static int common(Event a, Event b) {
        int count = 0;
        while (count < Math.min(a.stack.size(), b.stack.size())
                && a.stack.get(count).instance == b.stack.get(count).instance) {
            count++;
        }
        return count;
    }

    private void depend(Dependence.Kind kind, History history, Event from, Event to) {
        int common = common(from, to);
        if (common == 0) {
            return;
        }
        Level first = from.stack.get(common - 1);
        Level second = to.stack.get(common - 1);
        long distance = (long) second.iteration - first.iteration;
        var key = new Key(
                first.instance.region, kind, history.data, from.site, to.site, first.part, second.part, distance > 0);
        distances.merge(key, distance, Math::min);
        if (kind == Dependence.Kind.WAR
                && distance > 0
                && (history.write == null || common(history.write, to) < common)) {
            exposedReads.add(key);
        }
    }

    private void use(Event event, Data data, int exposedFrom) {
        for (int depth = 0; depth < event.stack.size(); depth++) {
            Instance instance = event.stack.get(depth).instance;
            if (instance.loop) {
                var use = new Use(instance.region, new Access(event.site, data));
                exposed.merge(use, depth >= exposedFrom, Boolean::logicalOr);
            }
        }
    }

    private void liveOut(History history, int common) {
        for (Level level : history.write.stack.subList(common, history.write.stack.size())) {
            Instance ended = level.instance;
            if (ended.loop) {
                var use = new Use(ended.region, new Access(history.write.site, history.data));
                boolean last = level.iteration >= ended.trips;
                boolean tracked = lastEnded.get(ended.region) == ended && !reentered.contains(ended.region);
                liveOut.merge(use, last ? LiveOut.LAST_ITERATION : LiveOut.ANY_ITERATION, Oracle::more);
                liveOutAtMost.merge(
                        use, last && tracked ? LiveOut.LAST_ITERATION : LiveOut.ANY_ITERATION, Oracle::more);
            }
        }
    }

    private static LiveOut more(LiveOut a, LiveOut b) {
        return a.compareTo(b) >= 0 ? a : b;
    }
}
