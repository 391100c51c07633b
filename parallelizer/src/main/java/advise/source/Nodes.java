package advise.source;

import advise.c.lower.Trees;
import advise.c.syntax.FunctionDefinition;
import advise.c.syntax.Node;
import advise.c.syntax.Statement;
import java.util.List;
import java.util.stream.Stream;

/** Searches in a syntax tree. Only what may be evaluated is visited, in the order written. */
public final class Nodes {
    private Nodes() {}

    /** The node and all within it that are of a kind, outermost first. */
    public static <T extends Node> Stream<T> all(Node node, Class<T> kind) {
        return Trees.all(node, kind);
    }

    /** The nodes of the tree that hold the node, outermost first. */
    public static List<Node> around(Node node, Node tree) {
        return all(tree, Node.class)
                .filter(outer -> outer.first() <= node.first() && node.last() <= outer.last())
                .takeWhile(outer -> !outer.range().equals(node.range()) || outer.getClass() != node.getClass())
                .toList();
    }

    /** The nodes directly within a node. */
    public static List<? extends Node> children(Node node) {
        return Trees.children(node);
    }

    /** The function's declarations whose scope holds the body of the loop, outermost first. */
    public static Stream<Statement.Declaration> visibleIn(Statement.Loop loop, FunctionDefinition function) {
        return Stream.concat(around(loop, function).stream(), Stream.of(loop))
                .flatMap(outer -> outer instanceof Statement.Compound block
                        ? block.items().stream().filter(item -> item.last() < loop.first())
                        : outer instanceof Statement.For header ? Stream.of(header.start()) : Stream.empty())
                .filter(Statement.Declaration.class::isInstance)
                .map(Statement.Declaration.class::cast);
    }
}
