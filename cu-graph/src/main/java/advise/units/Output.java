package advise.units;

import advise.model.Region;
import advise.profile.OutsideCall;
import advise.profile.Profile;
import advise.profile.Ref;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The calls in a loop's extent that write to streams, where no other call needs that to have happened: none seeks,
 * closes or asks the system. Such output can be queued, and written later in its order.
 *
 * @param work of those calls, estimated
 */
public record Output(List<SideEffect> calls, double work) {
    static Optional<Output> of(Extents extents, Ref loop) {
        Map<Ref, Double> fractions = new HashMap<>(Map.of(loop, 1.0));
        List<SideEffect> calls = new ArrayList<>();
        double work = 0;
        for (OutsideCall call : extents.profile().of(loop).outsideCalls()) {
            List<SideEffect> effects =
                    LibraryEffects.of(extents.profile().program(), call).toList();
            if (effects.stream().anyMatch(effect -> effect.channel().equals(SideEffect.STATUS))) {
                return Optional.empty();
            } else if (effects.stream().anyMatch(SideEffect::isOutput)) {
                if (effects.size() > 1) {
                    return Optional.empty();
                }
                calls.add(effects.get(0));
                work += work(extents, call.call()) * fraction(extents, extents.regionOfCall(call.call()), fractions);
            }
        }
        return calls.isEmpty() ? Optional.empty() : Optional.of(new Output(calls, work));
    }

    /** How much of a region runs within the loop, if all its calls are alike.  Calls through pointers count as within. */
    private static double fraction(Extents extents, Ref region, Map<Ref, Double> known) {
        Double before = known.putIfAbsent(region, 0.0);
        if (before != null) {
            return before;
        }
        double fraction = 0;
        if (extents.profile().program().region(region) instanceof Region.Loop inner) {
            fraction = fraction(extents, region.sibling(inner.parent()), known);
        } else {
            double instances =
                    (double) Math.max(1, extents.profile().of(region).tally().instances());
            boolean isMain = extents.profile()
                    .program()
                    .unit(region)
                    .functionOf(region.index())
                    .name()
                    .equals("main");
            fraction = isMain ? 0 : 1;
            for (Ref call : extents.recurs(region) ? List.<Ref>of() : extents.callsTo(region)) {
                fraction -= (double) extents.profile().call(call).instances()
                        / instances
                        * (1 - fraction(extents, extents.regionOfCall(call), known));
            }
        }
        known.put(region, fraction);
        return fraction;
    }

    private static double work(Extents extents, Ref call) {
        Profile profile = extents.profile();
        long runs = extents.runs(call.sibling(profile.program().call(call).statement()));
        double each =
                extents.calls().model(call).map(LibraryEffects::fixedCycles).orElse(0.0);
        return profile.call(call).spent() + runs * each;
    }
}
