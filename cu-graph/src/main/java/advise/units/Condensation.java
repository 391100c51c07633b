package advise.units;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jgrapht.Graph;
import org.jgrapht.alg.connectivity.KosarajuStrongConnectivityInspector;
import org.jgrapht.graph.DefaultDirectedGraph;
import org.jgrapht.graph.DefaultEdge;

/** The cycles of a region's graph under some of its edges. The pieces of a cycle cannot be taken apart. */
public final class Condensation {
    private final List<List<Piece>> components;
    private final int[] componentOf;
    private final List<List<Edge>> incoming = new ArrayList<>();

    public Condensation(List<Piece> pieces, List<Edge> edges) {
        Graph<Integer, DefaultEdge> graph = new DefaultDirectedGraph<>(DefaultEdge.class);
        pieces.forEach(piece -> graph.addVertex(piece.id()));
        edges.forEach(edge -> graph.addEdge(edge.from(), edge.to()));
        components = new KosarajuStrongConnectivityInspector<>(graph)
                .stronglyConnectedSets().stream()
                        .map(ids -> ids.stream().sorted().map(pieces::get).toList())
                        .sorted(Comparator.comparingInt(
                                members -> members.get(0).id()))
                        .toList();
        componentOf = new int[pieces.size()];
        for (List<Piece> members : components) {
            members.forEach(piece -> componentOf[piece.id()] = incoming.size());
            incoming.add(new ArrayList<>());
        }
        edges.forEach(edge -> incoming.get(componentOf[edge.to()]).add(edge));
    }

    /** Components are numbered in the order of their first pieces. */
    public int size() {
        return components.size();
    }

    public int componentOf(int piece) {
        return componentOf[piece];
    }

    public List<Piece> pieces(int component) {
        return components.get(component);
    }

    /** The edges to the component's pieces, from within it too. */
    public List<Edge> incoming(int component) {
        return incoming.get(component);
    }

    /** The dependences of the component on itself in an earlier iteration. */
    public Stream<Edge> carried(int component) {
        return incoming(component).stream().filter(edge -> edge.carried() && componentOf[edge.from()] == component);
    }
}
