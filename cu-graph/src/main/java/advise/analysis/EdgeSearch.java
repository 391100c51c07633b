package advise.analysis;

import advise.analysis.dependence.Dependences;
import advise.analysis.effects.Touch;
import advise.analysis.pointers.Members;
import advise.analysis.pointers.StoreSet;
import advise.analysis.symbolic.Moment;
import advise.analysis.symbolic.Reference;
import advise.profile.Dependence;
import advise.profile.Part;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Finds the memory edges of a loop. Accesses that one part makes alike are tested together, until one pair may meet. */
final class EdgeSearch {
    /** After so many pairs that do not meet, two groups are taken to depend. */
    private static final int MOST_PAIRS = 200;
    /** An access that may touch more objects than this is not worth a test. */
    private static final int MOST_OBJECTS = 24;

    private record Group(Part part, Touch touch, boolean vague, List<Reference> accesses) {}

    private record Link(Dependence.Kind kind, Part from, Part to) {}

    private final Dependences dependences;
    private final boolean carried;
    private final Map<Link, StoreSet> found = new LinkedHashMap<>();

    EdgeSearch(Dependences dependences, boolean carried) {
        this.dependences = dependences;
        this.carried = carried;
    }

    List<MemoryEdge> edges() {
        List<Group> groups = dependences.trace().references().stream()
                .filter(access -> !carried || dependences.outlivesIteration(access))
                .collect(Collectors.groupingBy(EdgeSearch::likeness, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(EdgeSearch::group)
                .toList();
        for (Group writes : groups) {
            for (Group others : writes.touch().write() ? groups : List.<Group>of()) {
                if (writes.touch().meets(others.touch())) {
                    link(writes, others);
                    if (!others.touch().write()) {
                        link(others, writes);
                    }
                }
            }
        }
        return found.entrySet().stream()
                .map(edge -> new MemoryEdge(
                        edge.getKey().kind(),
                        edge.getKey().from(),
                        edge.getKey().to(),
                        edge.getValue()))
                .toList();
    }

    private static List<Object> likeness(Reference access) {
        Moment moment = access.moment();
        return isVague(access)
                ? List.of(moment.part(), access.writes())
                : List.of(moment.part(), access.touch(), access.base(), moment.commutative());
    }

    private static Group group(List<Reference> accesses) {
        Reference first = accesses.get(0);
        Touch touch = isVague(first)
                ? new Touch(
                        first.writes(),
                        StoreSet.union(
                                accesses.stream().map(access -> access.touch().objects())),
                        Members.ANY)
                : first.touch();
        return new Group(first.moment().part(), touch, isVague(first), accesses);
    }

    private static boolean isVague(Reference access) {
        return access.touch().objects().size() > MOST_OBJECTS;
    }

    private void link(Group sources, Group sinks) {
        Dependence.Kind kind = !sources.touch().write()
                ? Dependence.Kind.WAR
                : sinks.touch().write() ? Dependence.Kind.WAW : Dependence.Kind.RAW;
        var link = new Link(kind, sources.part(), sinks.part());
        StoreSet open = sources.touch()
                .objects()
                .within(sinks.touch().objects())
                .minus(found.getOrDefault(link, StoreSet.EMPTY));
        if (open.isEmpty()) {
            return;
        }
        if (sources.vague() || sinks.vague()) {
            found.merge(link, open, StoreSet::plus);
        } else {
            test(
                    link,
                    sources,
                    sinks,
                    open.within(dependences.common(
                            sources.accesses().get(0), sinks.accesses().get(0), carried)));
        }
    }

    private void test(Link link, Group sources, Group sinks, StoreSet possible) {
        StoreSet open = possible;
        int tried = 0;
        for (Reference to : sinks.accesses()) {
            for (Reference from : open.isEmpty() ? List.<Reference>of() : sources.accesses()) {
                StoreSet objects =
                        carried && link.kind() == Dependence.Kind.RAW ? open.within(dependences.exposed(to)) : open;
                if (objects.isEmpty()) {
                    break;
                }
                if ((carried || dependences.mayPrecede(from, to)) && (++tried > MOST_PAIRS || meet(from, to))) {
                    found.merge(link, objects, StoreSet::plus);
                    open = open.minus(objects);
                    break;
                }
            }
        }
    }

    private boolean meet(Reference from, Reference to) {
        return carried ? dependences.mayCarry(from, to) : dependences.mayMeetWithin(from, to);
    }
}
