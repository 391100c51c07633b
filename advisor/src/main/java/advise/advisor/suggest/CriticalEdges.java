package advise.advisor.suggest;

import advise.advisor.trust.ProfiledCode;
import advise.profile.Data;
import advise.profile.Dependence;
import advise.profile.Ref;
import advise.units.Edge;
import advise.units.Piece;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The four steps of the Paralax paper. The static edges are labelled with their data, and the observed RAW dependences
 * join the certain ones. A static edge is critical if no path of certain ones leads along it. Its target is a place for
 * a KILL unless a value of that data flowed to it.
 */
final class CriticalEdges {
    /** A static edge between two pieces that both ran, which is the second filter. */
    record Link(Data data, Piece from, Piece to) {
        Edge edge() {
            return new Edge(from.id(), to.id(), 1, new Edge.Control());
        }
    }

    private final Candidate loop;
    private final Map<Integer, List<Integer>> certain;
    private final Map<Data, List<Link>> links;

    /** Takes the edges that remain once the data that the runs allow is private. */
    CriticalEdges(Candidate loop, List<Edge> remaining) {
        this.loop = loop;
        certain = remaining.stream()
                .filter(edge -> !(edge.cause() instanceof Edge.Unseen))
                .filter(edge -> Candidate.dependence(edge).map(Dependence::kind).orElse(Dependence.Kind.RAW)
                        == Dependence.Kind.RAW)
                .collect(Collectors.groupingBy(Edge::from, Collectors.mapping(Edge::to, Collectors.toList())));
        List<Candidate.Possible> possible = loop.possible().get();
        Set<Data> unproven = possible.stream()
                .filter(edge -> edge.kind() == Dependence.Kind.RAW)
                .map(Candidate.Possible::data)
                .collect(Collectors.toCollection(HashSet::new));
        // The first filter: a reduction implies its dependences, and so does any other value that was seen to be
        // carried.
        loop.observed().dependences().stream()
                .filter(dependence -> dependence.carried() && dependence.kind() == Dependence.Kind.RAW)
                .forEach(dependence -> unproven.remove(dependence.data()));
        links = possible.stream()
                .filter(edge -> unproven.contains(edge.data()))
                .flatMap(edge -> loop.pieces(edge.from())
                        .flatMap(from -> loop.pieces(edge.to()).map(to -> new Link(edge.data(), from, to))))
                .filter(link -> link.from.runs() > 0 && link.to.runs() > 0)
                .distinct()
                .collect(Collectors.groupingBy(Link::data, LinkedHashMap::new, Collectors.toList()));
    }

    Stream<Link> links(Data data) {
        return links.getOrDefault(data, List.of()).stream();
    }

    Stream<Link> critical() {
        return links.values().stream().flatMap(List::stream).filter(this::isCritical);
    }

    boolean callsForKill(Data data) {
        return links(data)
                .filter(this::isCritical)
                .anyMatch(link -> loop.edges(data)
                        .noneMatch(edge -> edge.to() == link.to.id()
                                && Candidate.dependence(edge).orElseThrow().kind() == Dependence.Kind.RAW));
    }

    private boolean isCritical(Link link) {
        return !isImplied(link)
                || (link.from.equals(link.to) && link.to.kind() == Piece.Kind.CALL && liesApart(link.data));
    }

    /** A call is one piece, though the part of it that uses the data may have nothing to do with the part that carries values. */
    private boolean liesApart(Data data) {
        ProfiledCode code = loop.code();
        Set<Ref> users = loop.accesses(data)
                .map(access -> code.functionOfSite(access.site()))
                .distinct()
                .flatMap(function -> Stream.concat(Stream.of(function), code.entered(function, call -> false).stream()))
                .collect(Collectors.toSet());
        List<Dependence> carried = loop.observed().dependences().stream()
                .filter(dependence -> dependence.carried() && dependence.kind() == Dependence.Kind.RAW)
                .toList();
        return carried.stream().noneMatch(dependence -> users.contains(code.functionOfSite(dependence.to())));
    }

    private boolean isImplied(Link link) {
        BitSet reached = new BitSet();
        Deque<Integer> work = new ArrayDeque<>(List.of(link.from.id()));
        while (!work.isEmpty()) {
            for (int next : certain.getOrDefault(work.remove(), List.of())) {
                if (!reached.get(next)) {
                    reached.set(next);
                    work.add(next);
                }
            }
        }
        return reached.get(link.to.id());
    }
}
