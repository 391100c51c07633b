package advise.advisor.overlap;

import advise.units.Edge;
import advise.units.EffectEdges;
import advise.units.Piece;
import advise.units.RegionGraph;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.Stream;

/** What must come before each piece within one call or iteration. */
final class Precedence {
    private final RegionGraph graph;
    private final List<List<Edge>> neighbours = new ArrayList<>();
    private final Map<Integer, Optional<Accumulation>> accumulations = new HashMap<>();

    Precedence(RegionGraph graph) {
        this.graph = graph;
        graph.pieces().forEach(piece -> neighbours.add(new ArrayList<>()));
        Stream.concat(graph.edges().stream(), EffectEdges.withinInstance(graph).stream())
                .filter(edge -> !edge.carried())
                .forEach(
                        edge -> neighbours.get(Math.max(edge.from(), edge.to())).add(edge));
    }

    /** The piece's edges to and from earlier pieces. */
    List<Edge> edges(Piece piece) {
        return neighbours.get(piece.id());
    }

    static int earlier(Edge edge) {
        return Math.min(edge.from(), edge.to());
    }

    Optional<Accumulation> accumulation(int piece) {
        return accumulations.computeIfAbsent(
                piece, id -> Accumulation.of(graph, graph.pieces().get(id)));
    }

    /** Whether the edge only passes a running total from one of its updates to another. */
    boolean commutes(Edge edge) {
        return edge.cause() instanceof Edge.Scalar scalar
                && accumulation(edge.from())
                        .filter(one -> one.variable() == scalar.variable())
                        .isPresent()
                && accumulation(edge.from()).equals(accumulation(edge.to()));
    }

    /** The piece, and its neighbours that share a line with it. */
    List<Piece> onLinesOf(Piece piece) {
        List<Piece> pieces = graph.pieces();
        IntPredicate shares = id -> id > 0
                && id < pieces.size()
                && pieces.get(id).start().line() <= piece.end().line()
                && pieces.get(id).end().line() >= piece.start().line();
        int first = piece.id();
        int last = piece.id();
        while (shares.test(first - 1)) {
            first--;
        }
        while (shares.test(last + 1)) {
            last++;
        }
        return pieces.subList(first, last + 1);
    }
}
