package advise.analysis;

import advise.analysis.algebra.Symbol;
import advise.analysis.dependence.Dependences;
import advise.analysis.effects.Touch;
import advise.analysis.pointers.PointsTo;
import advise.analysis.pointers.StoreSet;
import advise.analysis.symbolic.Reference;
import advise.profile.Dependence;
import advise.profile.Part;
import advise.profile.Ref;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Finds the memory edges of a loop. Accesses that one part makes alike are tested together, until one pair may meet. */
final class EdgeSearch {
    /** After so many pairs that do not meet, two groups are taken to depend. */
    private static final int MOST_PAIRS = 200;

    private record Likeness(Part part, Touch touch, Optional<Symbol> base, boolean commutative) {}

    private record Link(Dependence.Kind kind, Part from, Part to, boolean carried) {}

    private final PointsTo pointsTo;
    private final Dependences dependences;
    private final Map<Link, StoreSet> found = new HashMap<>();
    private final List<MemoryEdge> edges = new ArrayList<>();

    EdgeSearch(PointsTo pointsTo, Dependences dependences) {
        this.pointsTo = pointsTo;
        this.dependences = dependences;
    }

    List<MemoryEdge> edges() {
        Collection<List<Reference>> groups = dependences.trace().references().stream()
                .collect(Collectors.groupingBy(
                        access -> new Likeness(
                                access.moment().part(),
                                access.touch(),
                                access.base(),
                                access.moment().commutative()),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values();
        for (List<Reference> writes : groups) {
            for (List<Reference> others : writes.get(0).writes() ? groups : List.<List<Reference>>of()) {
                if (writes.get(0).touch().meets(others.get(0).touch())) {
                    for (boolean carried : List.of(true, false)) {
                        link(writes, others, carried);
                        if (!others.get(0).writes()) {
                            link(others, writes, carried);
                        }
                    }
                }
            }
        }
        return List.copyOf(edges);
    }

    private void link(List<Reference> sources, List<Reference> sinks, boolean carried) {
        Reference source = sources.get(0);
        Reference sink = sinks.get(0);
        Dependence.Kind kind =
                !source.writes() ? Dependence.Kind.WAR : sink.writes() ? Dependence.Kind.WAW : Dependence.Kind.RAW;
        var link = new Link(kind, source.moment().part(), sink.moment().part(), carried);
        StoreSet open = dependences.common(source, sink, carried).minus(found.getOrDefault(link, StoreSet.EMPTY));
        int tried = 0;
        for (Reference to : sinks) {
            for (Reference from : open.isEmpty() ? List.<Reference>of() : sources) {
                StoreSet objects = carried && kind == Dependence.Kind.RAW ? open.within(dependences.exposed(to)) : open;
                if (!objects.isEmpty()
                        && (carried || dependences.mayPrecede(from, to))
                        && (++tried > MOST_PAIRS || meet(from, to, carried))) {
                    found.merge(link, objects, StoreSet::plus);
                    pointsTo.stores(objects)
                            .forEach(object -> edges.add(new MemoryEdge(
                                    kind, object, link.from(), link.to(), site(from), site(to), carried)));
                    open = open.minus(objects);
                    break;
                }
            }
        }
    }

    private boolean meet(Reference from, Reference to, boolean carried) {
        return carried ? dependences.mayCarry(from, to) : dependences.mayMeetWithin(from, to);
    }

    private static Ref site(Reference access) {
        return access.spot().function().sibling(access.spot().site());
    }
}
