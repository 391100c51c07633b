package advise.advisor.suggest;

import advise.advisor.trust.ProfiledCode;
import advise.flow.CallGraph;
import advise.model.Annotations;
import advise.model.Site;
import advise.model.Variable;
import advise.profile.Data;
import advise.profile.Dependence;
import advise.profile.Ref;
import advise.units.Edge;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the data that a loop only reuses, with an expression for it and a spot at which it is dead. */
record DeadData(Candidate loop, Handles handles, Deadness deadness, Predicate<Data> isStreamBuffer) {
    List<Kill> all() {
        return loop.observed().dependences().stream()
                .filter(Dependence::carried)
                .map(Dependence::data)
                .distinct()
                .filter(this::isReused)
                .flatMap(data -> handles.of(data).stream()
                        .flatMap(handle -> kill(data, handle).stream())
                        .limit(1))
                .distinct()
                .toList();
    }

    /** The third filter: data that is only read, or only written, needs no KILL. */
    private boolean isReused(Data data) {
        return !(data instanceof Data.Foreign)
                && loop.edges(data).filter(Edge::carried).allMatch(loop.terms().copied())
                && loop.sites(data).anyMatch(site -> site.kind() == Site.Kind.READ)
                && loop.sites(data).anyMatch(site -> site.kind() == Site.Kind.WRITE)
                && !isAnnotated(data)
                && !isStreamBuffer.test(data);
    }

    private boolean isAnnotated(Data data) {
        return loop.code().profile().observations().stream()
                .anyMatch(seen -> seen.data().equals(data)
                        && seen.loop().equals(Optional.of(loop.ref()))
                        && loop.code().calleeOf(seen.call()).equals(Annotations.STATEMENT));
    }

    private Optional<Kill> kill(Data data, Handle handle) {
        Set<Data> objects = handles.objects(handle, data);
        return spots(objects, handle)
                .filter(spot -> spot.sees(loop.code().program(), handle.variable()))
                .filter(spot -> objects.stream().allMatch(object -> isReused(object) && deadness.isDead(object, spot)))
                .findFirst()
                .map(spot -> new Kill(handle, objects, spot));
    }

    /** In the loop; or, for a static variable that the loop cannot name, at the start of a function that uses the data. */
    private Stream<Spot> spots(Set<Data> objects, Handle handle) {
        ProfiledCode code = loop.code();
        Variable root = code.program().variable(handle.variable());
        Set<Ref> users = objects.stream()
                .flatMap(loop::accesses)
                .map(access -> code.functionOfSite(access.site()))
                .collect(Collectors.toSet());
        Stream<Spot> inCallees = code.entered(loop.ref(), call -> false).stream()
                .filter(function -> !CallGraph.automatic(root))
                .filter(function ->
                        users.contains(function) || !Collections.disjoint(users, code.entered(function, call -> false)))
                .flatMap(function -> Spot.atStart(code, function, root).stream());
        return Stream.concat(loop.before(objects).stream(), inCallees);
    }
}
