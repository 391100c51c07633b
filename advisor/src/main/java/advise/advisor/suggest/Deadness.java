package advise.advisor.suggest;

import static advise.model.Unit.NONE;

import advise.advisor.trust.ProfiledCode;
import advise.model.Place;
import advise.model.Region;
import advise.model.Statement;
import advise.model.Unit;
import advise.profile.Access;
import advise.profile.Data;
import advise.profile.Dependence;
import advise.profile.OutsideCall;
import advise.profile.Part;
import advise.profile.Ref;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Whether the runs would have borne out a KILL. A value is live at a spot if its write and its read have the spot
 * between them, and each such pair is a RAW dependence of a region that holds the spot or leads to it.
 */
final class Deadness {
    private final ProfiledCode code;
    private final Map<Data, Map<Ref, List<Dependence>>> flows = new HashMap<>();
    private final Set<Data> readInitially;
    private final boolean hasUnknownWriters;
    private final Outsiders outsiders;

    Deadness(ProfiledCode code) {
        this.code = code;
        outsiders = new Outsiders(code);
        code.profile()
                .regions()
                .forEach((region, observed) -> observed.dependences().stream()
                        .filter(dependence -> dependence.kind() == Dependence.Kind.RAW)
                        .forEach(dependence -> flows.computeIfAbsent(dependence.data(), key -> new HashMap<>())
                                .computeIfAbsent(region, key -> new ArrayList<>())
                                .add(dependence)));
        hasUnknownWriters = code.profile().outsideCalls().stream().anyMatch(OutsideCall::isUnknown);
        readInitially = code.profile().initialReads().stream().map(Access::data).collect(Collectors.toSet());
    }

    boolean isDead(Data data, Spot spot) {
        return (!readInitially.contains(data) || (code.startsIndeterminate(data) && !hasUnknownWriters))
                && !outsiders.mayUse(data, code.functionOf(spot.region()))
                && flows.getOrDefault(data, Map.of()).entrySet().stream()
                        .noneMatch(flow -> passes(flow.getKey(), flow.getValue(), spot));
    }

    private boolean passes(Ref region, List<Dependence> dependences, Spot spot) {
        Ref function = code.functionOf(spot.region());
        List<Place> calls = code.callsIn(region).stream()
                .filter(call -> code.ran(call) && code.mayEnter(call, function))
                .map(call -> code.program().call(call).place())
                .toList();
        boolean holds = region.unit() == spot.region().unit()
                && code.program()
                        .unit(region)
                        .encloses(region.index(), spot.region().index());
        return dependences.stream().anyMatch(dependence -> {
            Place from = bounds(region, dependence.fromPart()).place();
            Place to = bounds(region, dependence.toPart()).end();
            Predicate<Place> between = place -> dependence.carried()
                    || !(Order.isBefore(place, from) || Order.isBefore(to, place))
                    || Order.isBefore(to, from);
            boolean inOwnIteration =
                    region.equals(spot.region()) && !dependence.carried() && !Order.isBefore(from, spot.place());
            return calls.stream().anyMatch(between) || (holds && !inOwnIteration && between.test(spot.place()));
        });
    }

    private Statement bounds(Ref region, Part part) {
        Unit unit = code.program().unit(region);
        if (part.kind() == Part.Kind.LOOP || part.index() == NONE) {
            Region whole = unit.regions().get(part.index() == NONE ? region.index() : part.index());
            return new Statement(whole.place(), whole.end(), region.index());
        }
        return unit.statements()
                .get(
                        part.kind() == Part.Kind.CALL
                                ? unit.calls().get(part.index()).statement()
                                : part.index());
    }
}
