package advise.parallel.data;

import static java.util.stream.Collectors.toSet;

import advise.findings.Advice;
import advise.findings.Reducer;
import advise.findings.Role;
import advise.findings.VariableRole;
import advise.flow.CallGraph;
import advise.parallel.Declined;
import advise.parallel.draft.LoopCode;
import advise.profile.Access;
import advise.profile.Data;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Some data, by its route, and the roles that it must get.
 *
 * @param accesses those that ran; none where the syntax alone shows the need
 */
record Need(String name, Route route, Set<Role> roles, Optional<Reducer> reducer, List<Access> accesses) {
    static Need of(List<VariableRole> roles, Route route, List<Access> accesses) {
        return new Need(
                roles.get(0).name(),
                route,
                roles.stream().map(VariableRole::role).collect(toSet()),
                roles.get(0).operator(),
                accesses);
    }

    /** Those by which the accesses reach the object. */
    static List<Route> routes(Advice.Copy copy, Routes routes, LoopCode loop) {
        List<Route> all = new ArrayList<>();
        for (Access access : copy.accesses()) {
            Set<Route> ofSite = routes.of(access.site());
            List<Route> possible = ofSite.stream()
                    .filter(route -> route.kind() != Route.Kind.INNER
                            && (ofSite.size() == 1 || mayLead(route, access.data(), routes, loop)))
                    .toList();
            all.addAll(possible.isEmpty() ? List.of(Route.UNKNOWN) : possible);
        }
        return all;
    }

    /** Finds the one route that all accesses have in common. */
    static Need of(Advice.Copy copy, Routes routes, LoopCode loop) {
        String name = copy.roles().get(0).name();
        List<Route> all = routes(copy, routes, loop);
        Route first = all.get(0);
        if (!all.stream()
                .allMatch(route -> route.isUnder(first.root(), first.toObject())
                        && route.toObject().equals(first.toObject()))) {
            throw new Declined(
                    "each thread needs its own " + name + ", which the loop reaches in more than one way",
                    Replicas.DECLARE_INSIDE);
        }
        int common = (int) IntStream.rangeClosed(1, first.steps().size())
                .takeWhile(length -> all.stream()
                        .allMatch(route ->
                                Route.startsWith(route.steps(), first.steps().subList(0, length))))
                .count();
        var route = new Route(
                Route.Kind.OUTER,
                first.root(),
                first.steps().subList(0, common),
                Set.of(),
                all.stream().anyMatch(Route::handed),
                all.stream().anyMatch(Route::inCallee));
        return of(copy.roles(), route, copy.accesses());
    }

    /** A callee's parameter may stand for several arrays. Accesses that have only this route tell best which it is. */
    private static boolean mayLead(Route route, Data data, Routes routes, LoopCode loop) {
        CallGraph graph = loop.reach().graph();
        if (route.kind() == Route.Kind.UNKNOWN) {
            return true;
        } else if (route.toObject().isEmpty()) {
            return data instanceof Data.Named named && Pointees.isSame(route.root(), named.variable(), graph.program());
        }
        List<Data> touched = loop.observed().accesses().keySet().stream()
                .filter(access -> routes.of(access.site()).stream()
                        .allMatch(other -> other.root().equals(route.root())
                                && other.toObject().equals(route.toObject())))
                .map(Access::data)
                .toList();
        return touched.isEmpty()
                ? new Pointees(route.root(), route.toObject(), graph).mayBe(data)
                : touched.contains(data);
    }

    List<String> steps() {
        return route.steps();
    }

    /** Whether a copy must start as the original. */
    boolean startsAsOriginal() {
        return roles.contains(Role.FIRSTPRIVATE)
                || roles.contains(Role.LASTPRIVATE)
                || reducer.filter(operator -> Reductions.identity(operator).isEmpty())
                        .isPresent();
    }

    /** The two as one, for data that has been different objects in different instances of the loop. */
    Need plus(Need other) {
        if (!reducer.equals(other.reducer)) {
            throw new Declined("parts of " + name + " have different roles");
        }
        var both = new Route(
                route.kind(),
                route.root(),
                steps(),
                Set.of(),
                route.handed() || other.route.handed(),
                route.inCallee() || other.route.inCallee());
        return new Need(
                name,
                both,
                Stream.concat(roles.stream(), other.roles.stream()).collect(toSet()),
                reducer,
                Stream.concat(accesses.stream(), other.accesses.stream()).toList());
    }
}
