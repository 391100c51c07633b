package advise.units;

import advise.profile.Part;
import advise.profile.Ref;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Finds the pieces behind the end of a profiled dependence. Where that is in doubt, it names all that it may be. */
final class Owners {
    private final Extents extents;
    private final Ref region;
    private final Map<Integer, List<Cutter.Draft>> ofSites = new HashMap<>();
    private final Map<Integer, List<Cutter.Draft>> ofCalls = new TreeMap<>();
    private final Map<Integer, List<Cutter.Draft>> ofStatements = new HashMap<>();
    private final Map<Integer, List<Cutter.Draft>> ofLoops = new HashMap<>();
    private final Map<Cutter.Draft, Set<Cutter.Draft>> nested = new HashMap<>();

    Owners(Extents extents, Ref region, List<Cutter.Draft> drafts) {
        this.extents = extents;
        this.region = region;
        for (Cutter.Draft draft : drafts) {
            draft.sites.forEach(site -> put(ofSites, site, draft));
            draft.calls.forEach(call -> put(ofCalls, call, draft));
            if (draft.kind == Piece.Kind.LOOP) {
                put(ofLoops, draft.index, draft);
            } else if (draft.kind != Piece.Kind.HEAD) {
                put(ofStatements, draft.statement, draft);
            }
            if (draft.kind == Piece.Kind.CALL) {
                nest(draft, draft);
            }
        }
        // The callback of a library call is a call that no expression shows.
        ofStatements
                .keySet()
                .forEach(statement -> extents.callsIn(region.sibling(statement))
                        .forEach(call -> ofCalls.computeIfAbsent(call.index(), key -> callers(statement))));
    }

    /** In Java, any call may come with one for the code that the model cannot name. */
    private List<Cutter.Draft> callers(int statement) {
        boolean java = extents.profile().program().unit(region).compilation().isJava();
        return java ? ofStatements.getOrDefault(statement, List.of()) : libraryUsers(statement);
    }

    private static void put(Map<Integer, List<Cutter.Draft>> map, int key, Cutter.Draft draft) {
        map.computeIfAbsent(key, absent -> new ArrayList<>()).add(draft);
    }

    private void nest(Cutter.Draft outer, Cutter.Draft within) {
        for (Cutter.Draft inner : within.operands) {
            if (nested.computeIfAbsent(outer, key -> new LinkedHashSet<>()).add(inner)) {
                nested.computeIfAbsent(inner, key -> new LinkedHashSet<>()).add(outer);
                nest(outer, inner);
            }
        }
    }

    /** The pieces that evaluate each call in the region's own code. */
    Map<Integer, List<Cutter.Draft>> calls() {
        return ofCalls;
    }

    /** None for an access in a signal handler. */
    List<Cutter.Draft> of(Part part, Ref site) {
        return switch (part.kind()) {
            case LOOP -> ofLoops.getOrDefault(part.index(), List.of());
            case STATEMENT ->
                ofSites.containsKey(site.index())
                        ? Objects.requireNonNull(ofSites.get(site.index()))
                        : libraryUsers(part.index());
            case CALL -> withNested(ofCalls.getOrDefault(part.index(), List.of()), site);
        };
    }

    /** The sites of a library call are in no expression either. */
    private List<Cutter.Draft> libraryUsers(int statement) {
        List<Cutter.Draft> all = ofStatements.getOrDefault(statement, List.of());
        List<Cutter.Draft> users = all.stream()
                .filter(draft -> draft.calls.stream().anyMatch(call -> call != draft.index))
                .toList();
        return users.isEmpty() ? all : users;
    }

    /** The runtime may take a call for one in its arguments, or the other way round. */
    private List<Cutter.Draft> withNested(List<Cutter.Draft> named, Ref site) {
        if (named.stream().noneMatch(nested::containsKey)) {
            return named;
        }
        Ref holder = extents.regionOf(
                site.sibling(extents.profile().program().site(site).statement()));
        Stream<Cutter.Draft> others = named.stream()
                .flatMap(draft -> nested.getOrDefault(draft, Set.of()).stream())
                .filter(other -> other.kind == Piece.Kind.CALL)
                .filter(other -> extents.callees(region.sibling(other.index)).stream()
                        .anyMatch(callee -> extents.within(callee).contains(holder)));
        return Stream.concat(named.stream(), others).distinct().toList();
    }
}
