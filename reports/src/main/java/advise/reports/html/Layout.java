package advise.reports.html;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.eclipse.elk.alg.layered.LayeredLayoutProvider;
import org.eclipse.elk.alg.layered.options.LayeredOptions;
import org.eclipse.elk.alg.layered.options.NodePlacementStrategy;
import org.eclipse.elk.core.data.LayoutMetaDataService;
import org.eclipse.elk.core.options.Direction;
import org.eclipse.elk.core.util.NullElkProgressMonitor;
import org.eclipse.elk.graph.ElkEdge;
import org.eclipse.elk.graph.ElkEdgeSection;
import org.eclipse.elk.graph.ElkNode;
import org.eclipse.elk.graph.util.ElkGraphUtil;

/** Places a graph with ELK's layered algorithm, from the top down in the order of the source. */
final class Layout {
    /** In pixels, for the font that viewer.css gives to units. */
    private static final double CHARACTER_WIDTH = 6.7;

    private static final double LINE_HEIGHT = 15;
    private static final double PADDING = 9;

    record Node(String kind, double share, int line, List<String> text, String title) {}

    /** The ends are indices of nodes. */
    record Edge(int from, int to, String style, boolean carried, String title) {}

    private Layout() {}

    static PageData.Graph of(List<Node> nodes, List<Edge> edges, String note) {
        ElkNode graph = emptyGraph();
        List<ElkNode> boxes = nodes.stream().map(node -> box(node, graph)).toList();
        // An edge that goes back is laid out as if it went forwards, so that no cycle upsets the order.
        List<ElkEdge> routes = edges.stream()
                .map(edge -> ElkGraphUtil.createSimpleEdge(
                        boxes.get(Math.min(edge.from(), edge.to())), boxes.get(Math.max(edge.from(), edge.to()))))
                .toList();
        new LayeredLayoutProvider().layout(graph, new NullElkProgressMonitor());
        return new PageData.Graph(
                graph.getWidth(),
                graph.getHeight(),
                note,
                IntStream.range(0, nodes.size())
                        .mapToObj(index -> placed(nodes.get(index), boxes.get(index)))
                        .toList(),
                IntStream.range(0, edges.size())
                        .mapToObj(index -> routed(
                                edges.get(index),
                                routes.get(index).getSections().get(0)))
                        .toList());
    }

    private static ElkNode emptyGraph() {
        // Options cannot be read before the service has registered their types.
        LayoutMetaDataService.getInstance();
        ElkNode graph = ElkGraphUtil.createGraph();
        graph.setProperty(LayeredOptions.DIRECTION, Direction.DOWN);
        graph.setProperty(LayeredOptions.SPACING_NODE_NODE_BETWEEN_LAYERS, 24.0);
        graph.setProperty(LayeredOptions.SPACING_EDGE_NODE_BETWEEN_LAYERS, 14.0);
        graph.setProperty(LayeredOptions.SPACING_EDGE_EDGE_BETWEEN_LAYERS, 6.0);
        graph.setProperty(LayeredOptions.SPACING_EDGE_EDGE, 7.0);
        graph.setProperty(LayeredOptions.SPACING_NODE_SELF_LOOP, 14.0);
        graph.setProperty(LayeredOptions.NODE_PLACEMENT_STRATEGY, NodePlacementStrategy.SIMPLE);
        graph.setProperty(LayeredOptions.THOROUGHNESS, 2);
        return graph;
    }

    private static ElkNode box(Node node, ElkNode graph) {
        ElkNode box = ElkGraphUtil.createNode(graph);
        int columns = node.text().stream().mapToInt(String::length).max().orElse(0);
        box.setDimensions(
                Math.ceil(columns * CHARACTER_WIDTH) + 2 * PADDING, node.text().size() * LINE_HEIGHT + PADDING);
        return box;
    }

    private static PageData.Node placed(Node node, ElkNode box) {
        return new PageData.Node(
                new PageData.Box(box.getX(), box.getY(), box.getWidth(), box.getHeight()),
                node.kind(),
                node.share(),
                node.line(),
                node.text(),
                node.title());
    }

    private static PageData.Edge routed(Edge edge, ElkEdgeSection route) {
        List<List<Long>> points = new ArrayList<>();
        points.add(point(route.getStartX(), route.getStartY()));
        route.getBendPoints().forEach(bend -> points.add(point(bend.getX(), bend.getY())));
        points.add(point(route.getEndX(), route.getEndY()));
        if (edge.from() > edge.to()) {
            Collections.reverse(points);
        }
        return new PageData.Edge(edge.from(), edge.to(), points, edge.style(), edge.carried(), edge.title());
    }

    private static List<Long> point(double x, double y) {
        return List.of(Math.round(x), Math.round(y));
    }
}
