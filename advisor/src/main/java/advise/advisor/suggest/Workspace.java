package advise.advisor.suggest;

import advise.advisor.trust.ProfiledCode;
import advise.advisor.trust.Workspaces;
import advise.library.Effect;
import advise.profile.Access;
import advise.profile.Data;
import advise.profile.Dependence;
import advise.profile.Ref;
import advise.units.Edge;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A structure from a constructor that holds dead arrays, and keeps only their sizes and pointers between uses.
 *
 * @param parts all its objects that the loop uses
 */
record Workspace(Handle handle, Data whole, Set<Data> parts, Spot spot) {
    static List<Workspace> in(Candidate loop, Handles handles, List<Kill> kills) {
        return loop.observed().accesses().keySet().stream()
                .map(Access::data)
                .distinct()
                .filter(data ->
                        kills.stream().anyMatch(kill -> kill.handle().members().contains("->")))
                .filter(data -> data instanceof Data.Heap heap
                        && !loop.code()
                                .graph()
                                .definitions(new Workspaces(loop.code()).construction(heap))
                                .isEmpty())
                .flatMap(whole -> handles.of(whole).stream()
                        .limit(1)
                        .flatMap(handle -> of(loop, handles, kills, whole, handle).stream()))
                .toList();
    }

    private static Optional<Workspace> of(
            Candidate loop, Handles handles, List<Kill> kills, Data whole, Handle handle) {
        ProfiledCode code = loop.code();
        String prefix = handle.name(code.program()) + "->";
        List<Kill> arrays = kills.stream()
                .filter(kill -> kill.handle().name(code.program()).startsWith(prefix))
                .toList();
        if (arrays.isEmpty()) {
            return Optional.empty();
        }
        Set<Data> parts = loop.observed().accesses().keySet().stream()
                .map(Access::data)
                .distinct()
                .filter(data -> data.equals(whole)
                        || (new Workspaces(code).owns(whole, data, loop.ref())
                                && handles.of(data).stream()
                                        .anyMatch(inner ->
                                                inner.name(code.program()).startsWith(prefix))))
                .collect(Collectors.toSet());
        List<Dependence> kept = loop.observed().dependences().stream()
                .filter(dependence -> parts.contains(dependence.data())
                        && dependence.carried()
                        && dependence.kind() == Dependence.Kind.RAW)
                .toList();
        boolean linked = arrays.stream()
                .anyMatch(kill -> kill.objects().stream().anyMatch(array -> !handles.isUsed(kill.handle(), array)));
        return (linked || !kept.isEmpty())
                        && kept.stream().allMatch(dependence -> grows(code, code.functionOfSite(dependence.from())))
                ? loop.before(parts)
                        .filter(spot -> spot.sees(code.program(), handle.variable()))
                        .map(spot -> new Workspace(handle, whole, parts, spot))
                : Optional.empty();
    }

    private static boolean grows(ProfiledCode code, Ref function) {
        return code.callsIn(function).stream()
                .anyMatch(call -> code.leadsTo(
                        call, effect -> effect instanceof Effect.Move || effect instanceof Effect.Allocate));
    }

    boolean carries(Edge edge) {
        return edge.carried()
                && Candidate.dependence(edge)
                        .filter(dependence -> parts.contains(dependence.data()))
                        .isPresent();
    }
}
