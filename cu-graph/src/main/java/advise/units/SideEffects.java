package advise.units;

import advise.model.Call;
import advise.model.Place;
import advise.model.Site;
import advise.model.Unit;
import advise.model.Variable;
import advise.profile.Gap;
import advise.profile.OutsideCall;
import advise.profile.Program;
import advise.profile.Ref;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The side effects of each region and call, with one example for each channel. They are those that ran, wherever the
 * code was called from; only a {@code longjmp} counts on any input.
 */
final class SideEffects {
    private final Extents extents;
    private final Program program;
    private final Map<Ref, Map<String, SideEffect>> ofRegions = new HashMap<>();
    private final Map<Ref, List<SideEffect>> ofCalls = new HashMap<>();
    private final Map<Ref, List<SideEffect>> ofSites = new HashMap<>();

    SideEffects(Extents extents) {
        this.extents = extents;
        program = extents.profile().program();
        for (OutsideCall call : extents.profile().outsideCalls()) {
            LibraryEffects.of(program, call).forEach(effect -> addToCall(call.call(), effect));
        }
        Set<Ref> ran =
                extents.profile().outsideCalls().stream().map(OutsideCall::call).collect(Collectors.toSet());
        for (int unit = 0; unit < program.units().size(); unit++) {
            addExits(unit, ran);
            addSpecialData(unit);
        }
        extents.profile().regions().forEach((region, observed) -> {
            if (observed.gaps().contains(Gap.RAN_UNTRACED)) {
                String name = program.unit(region).functionOf(region.index()).name();
                Place place = program.region(region).place();
                spread(region, new SideEffect(SideEffect.Kind.UNKNOWN, "untraced", name, region.unit(), place));
            }
        });
    }

    /** As in a loop, a way to end the program that no run took, such as a failed assertion, orders nothing. */
    private void addExits(int unit, Set<Ref> ran) {
        List<Call> calls = program.units().get(unit).calls();
        for (int index = 0; index < calls.size(); index++) {
            var call = new Ref(unit, index);
            Place place = calls.get(index).place();
            extents.calls()
                    .model(call)
                    .filter(model -> LibraryEffects.jumpsAway(model)
                            || (LibraryEffects.mayNotReturn(model) && ran.contains(call)))
                    .ifPresent(model -> addToCall(
                            call, new SideEffect(SideEffect.Kind.NO_RETURN, "exit", model.name(), unit, place)));
        }
    }

    private void addSpecialData(int unit) {
        Unit model = program.units().get(unit);
        for (int index = 0; index < model.sites().size(); index++) {
            Site site = model.sites().get(index);
            var statement = new Ref(unit, site.statement());
            boolean threadLocal = site.root() != Unit.NONE
                    && model.variables().get(site.root()).storage() == Variable.Storage.THREAD_LOCAL;
            if ((threadLocal || site.ordered()) && extents.ran(statement)) {
                SideEffect.Kind kind = threadLocal ? SideEffect.Kind.THREAD_LOCAL : SideEffect.Kind.IO;
                var effect = new SideEffect(kind, threadLocal ? "thread" : "volatile", site.name(), unit, site.place());
                ofSites.put(new Ref(unit, index), List.of(effect));
                spread(extents.regionOf(statement), effect);
            }
        }
    }

    private void addToCall(Ref call, SideEffect effect) {
        ofCalls.computeIfAbsent(call, key -> new ArrayList<>()).add(effect);
        spread(extents.regionOfCall(call), effect);
    }

    private void spread(Ref region, SideEffect effect) {
        Deque<Ref> work = new ArrayDeque<>(List.of(region));
        while (!work.isEmpty()) {
            Ref next = work.remove();
            if (ofRegions.computeIfAbsent(next, key -> new TreeMap<>()).putIfAbsent(effect.channel(), effect) == null) {
                work.addAll(extents.around(next, effect.kind() == SideEffect.Kind.NO_RETURN));
            }
        }
    }

    Stream<SideEffect> ofRegion(Ref region) {
        return ofRegions.getOrDefault(region, Map.of()).values().stream();
    }

    Stream<SideEffect> ofCall(Ref call) {
        boolean ran = extents.ran(call.sibling(program.call(call).statement()));
        return Stream.concat(
                ofCalls.getOrDefault(call, List.of()).stream(),
                extents.callees(call).stream()
                        .flatMap(this::ofRegion)
                        .filter(effect -> ran || effect.kind() == SideEffect.Kind.NO_RETURN));
    }

    Stream<SideEffect> ofSite(Ref site) {
        return ofSites.getOrDefault(site, List.of()).stream();
    }
}
