package advise.advisor;

import advise.model.Site;
import advise.profile.Access;
import advise.profile.Data;
import advise.profile.Dependence;
import advise.profile.Ref;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.jgrapht.alg.util.UnionFind;

/** Divides the accesses in a loop's extent into the smallest groups that have no dependence on each other. */
final class Groups {
    private final Map<Data, List<Group>> byData = new LinkedHashMap<>();
    private final Map<Ref, List<Group>> bySite = new HashMap<>();

    Groups(ObservedLoop loop) {
        Set<Access> accesses = new LinkedHashSet<>(loop.observed().accesses().keySet());
        List<Dependence> carried = loop.observed().dependences().stream()
                .filter(Dependence::carried)
                .toList();
        carried.forEach(dependence -> accesses.addAll(List.of(from(dependence), to(dependence))));
        UnionFind<Access> sets = link(loop, accesses);
        Map<Access, List<Dependence>> carriedBySet =
                carried.stream().collect(Collectors.groupingBy(dependence -> sets.find(from(dependence))));
        accesses.stream()
                .collect(Collectors.groupingBy(sets::find, LinkedHashMap::new, Collectors.toList()))
                .forEach((set, members) ->
                        add(new Group(loop, set.data(), members, carriedBySet.getOrDefault(set, List.of()))));
    }

    static Access from(Dependence dependence) {
        return new Access(dependence.from(), dependence.data());
    }

    static Access to(Dependence dependence) {
        return new Access(dependence.to(), dependence.data());
    }

    private static UnionFind<Access> link(ObservedLoop loop, Set<Access> accesses) {
        UnionFind<Access> sets = new UnionFind<>(accesses);
        BiConsumer<Access, Access> unite = (one, other) -> {
            if (accesses.contains(one) && accesses.contains(other)) {
                sets.union(one, other);
            }
        };
        loop.dependencesInNest().forEach(dependence -> unite.accept(from(dependence), to(dependence)));
        Set<Data> contended = loop.observed().dependences().stream()
                .filter(Dependence::carried)
                .map(Dependence::data)
                .collect(Collectors.toSet());
        for (Access access : accesses) {
            // A dependence within one call belongs to the callee, where the profile does not say which loop called it.
            if (contended.contains(access.data()) && (!loop.owns(access.site()) || loop.reentered())) {
                loop.program().dependents(access).forEach(dependent -> unite.accept(access, dependent));
            }
        }
        return sets;
    }

    private void add(Group group) {
        byData.computeIfAbsent(group.data(), key -> new ArrayList<>()).add(group);
        group.accesses()
                .forEach(access -> bySite.computeIfAbsent(access.site(), key -> new ArrayList<>())
                        .add(group));
    }

    /** The groups of each object. */
    Collection<List<Group>> byObject() {
        return byData.values();
    }

    List<Group> of(Data data) {
        return byData.getOrDefault(data, List.of());
    }

    List<Group> holding(Set<Ref> sites) {
        return sites.stream()
                .sorted()
                .flatMap(site -> bySite.getOrDefault(site, List.of()).stream())
                .distinct()
                .toList();
    }

    /** Unites the groups that the source calls by one name, since a role is given to a name. */
    static List<Group> byName(List<Group> groups) {
        UnionFind<String> names = new UnionFind<>(
                groups.stream().flatMap(Group::sites).map(Site::name).collect(Collectors.toSet()));
        groups.forEach(group -> group.sites().forEach(site -> names.union(site.name(), anyName(group))));
        return groups.stream()
                .collect(Collectors.groupingBy(
                        group -> names.find(anyName(group)), LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(Group::union)
                .toList();
    }

    private static String anyName(Group group) {
        return group.sites().findFirst().orElseThrow().name();
    }
}
