package advise.advisor.overlap;

import advise.findings.UnitGraph;
import advise.model.Place;
import advise.units.CautiousSplit;
import advise.units.ComputationalUnit;
import advise.units.Edge;
import advise.units.EffectEdges;
import advise.units.Piece;
import advise.units.RegionGraph;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Lifts the edges between a region's pieces to its computational units. */
public final class UnitGraphs {
    private record Key(int from, int to, String kind, boolean carried) {}

    private UnitGraphs() {}

    public static UnitGraph of(Subject subject) {
        RegionGraph graph = subject.graph();
        List<ComputationalUnit> units = CautiousSplit.of(graph);
        Map<Integer, Integer> unitOf = new HashMap<>();
        IntStream.range(0, units.size())
                .forEach(index -> units.get(index).pieces().forEach(piece -> unitOf.put(piece.id(), index)));
        List<Edge> effects =
                graph.loop().isPresent() ? EffectEdges.acrossIterations(graph) : EffectEdges.withinInstance(graph);
        Map<Key, List<Edge>> links = new LinkedHashMap<>();
        Stream.concat(graph.edges().stream(), effects.stream()).forEach(edge -> {
            Integer from = unitOf.get(edge.from());
            Integer to = unitOf.get(edge.to());
            if (from != null && to != null && (edge.carried() || !from.equals(to))) {
                links.computeIfAbsent(new Key(from, to, kind(edge), edge.carried()), key -> new ArrayList<>())
                        .add(edge);
            }
        });
        double total = Math.max(1, graph.work());
        return new UnitGraph(
                graph.loop().isPresent(),
                subject.location(),
                subject.function(),
                subject.share(),
                units.stream().map(unit -> node(subject, unit, total)).toList(),
                links.entrySet().stream()
                        .map(link -> link(subject, link.getKey(), link.getValue()))
                        .sorted(Comparator.comparingInt(UnitGraph.Link::from).thenComparingInt(UnitGraph.Link::to))
                        .toList());
    }

    private static String kind(Edge edge) {
        return Subject.kind(edge).map(Enum::name).orElse(edge.cause() instanceof Edge.Control ? "control" : "order");
    }

    private static UnitGraph.Link link(Subject subject, Key key, List<Edge> edges) {
        long distance = edges.stream().mapToLong(Edge::distance).min().orElseThrow();
        return new UnitGraph.Link(key.from(), key.to(), key.kind(), distance, subject.names(edges.stream()));
    }

    private static UnitGraph.Node node(Subject subject, ComputationalUnit unit, double total) {
        String calls = unit.pieces().stream()
                .map(subject::callee)
                .filter(name -> !name.isEmpty())
                .distinct()
                .collect(Collectors.joining(", "));
        return new UnitGraph.Node(
                unit.kind(),
                subject.span(unit.pieces(), calls),
                unit.pieces().stream().mapToDouble(Piece::work).sum() / total,
                List.copyOf(unit.reads().keySet()),
                List.copyOf(unit.writes().keySet()),
                lines(unit.reads()),
                lines(unit.writes()));
    }

    private static List<Integer> lines(Map<String, List<Place>> phase) {
        return phase.values().stream()
                .flatMap(List::stream)
                .map(Place::line)
                .distinct()
                .sorted()
                .toList();
    }
}
