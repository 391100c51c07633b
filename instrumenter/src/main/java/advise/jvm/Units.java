package advise.jvm;

import static java.nio.charset.StandardCharsets.UTF_8;

import advise.jvm.boot.events.Events;
import advise.jvm.boot.events.Numbers;
import advise.jvm.boot.jdk.CallPlan;
import advise.jvm.boot.jdk.CallPoint;
import advise.jvm.lower.LoweredClass;
import advise.jvm.lower.Probe;
import advise.jvm.lower.Rows;
import advise.jvm.trace.Bases;
import advise.model.Region;
import advise.model.Site;
import advise.model.Unit;
import advise.model.UnitCodec;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Hands units to the runtime and to the hooks, and numbers their parts as the runtime does. */
final class Units {
    private Bases next = Bases.FIRST;

    synchronized boolean isEmpty() {
        return next.equals(Bases.FIRST);
    }

    /** The code holds the numbers as constants, so it is written now. If that fails, the numbers stay free. */
    synchronized byte[] load(LoweredClass lowered, Function<Bases, byte[]> writer) {
        Unit unit = lowered.unit();
        Bases bases = next;
        if (bases.after(unit).highest() >= Events.MOST_IDS) {
            throw new IllegalStateException("there are too many classes; name yours with --packages");
        }
        byte[] traced = writer.apply(bases);
        if (!unit.regions().isEmpty() || !unit.untraced().isEmpty()) {
            tellHooks(lowered, bases);
            tellRuntime(lowered);
            next = bases.after(unit);
        }
        return traced;
    }

    private static void tellHooks(LoweredClass lowered, Bases bases) {
        Numbers.addRegions(
                bases.region(),
                numbers(lowered.unit().regions().stream().map(Units::parentOf).toList(), bases.region()),
                numbers(lowered.throwCalls(), bases.call()));
        Numbers.addCalls(bases.call(), numbers(lowered.unknownCalls(), bases.call()));
        Numbers.addSites(bases.site(), numbers(lowered.births(), bases.call()));
        for (LoweredClass.Routine routine : lowered.routines()) {
            for (Probe probe : routine.probes()) {
                if (probe instanceof Probe.Modelled modelled) {
                    CallPoint.add(numbered(modelled.plan(), bases));
                }
            }
        }
    }

    private static CallPlan numbered(CallPlan plan, Bases bases) {
        return new CallPlan(
                plan.signature(),
                plan.fixed(),
                bases.call() + plan.call(),
                bases.call() + plan.direct(),
                bases.call() + plan.other(),
                Arrays.stream(numbers(plan.sites(), bases.site())).boxed().toList(),
                plan.mayDoIo(),
                plan.destination());
    }

    private static int[] numbers(List<Integer> indices, int base) {
        return indices.stream()
                .mapToInt(index -> index == Unit.NONE ? 0 : base + index)
                .toArray();
    }

    private static int parentOf(Region region) {
        return region instanceof Region.Loop loop ? loop.parent() : Unit.NONE;
    }

    private static IntStream plan(Rows rows, Unit unit) {
        return IntStream.concat(
                IntStream.of(
                        rows.region(),
                        rows.counter(),
                        unit.counters().get(rows.counter()).cost(),
                        rows.sites().size()),
                rows.sites().stream()
                        .flatMapToInt(site ->
                                IntStream.of(site, unit.sites().get(site).kind() == Site.Kind.WRITE ? 1 : 0)));
    }

    private static void tellRuntime(LoweredClass lowered) {
        Unit unit = lowered.unit();
        byte[] model = UnitCodec.encode(unit);
        int[] regions = IntStream.range(0, unit.regions().size())
                .flatMap(region -> IntStream.of(
                        parentOf(unit.regions().get(region)), lowered.shapes().get(region)))
                .toArray();
        Events.load(
                UnitCodec.identity(model).getBytes(UTF_8),
                model,
                regions,
                lowered.routines().stream()
                        .flatMap(routine -> routine.rows().values().stream())
                        .flatMapToInt(rows -> plan(rows, unit))
                        .toArray(),
                unit.calls().size(),
                unit.sites().size(),
                unit.variables().size(),
                unit.targets().size(),
                unit.counters().size());
    }
}
