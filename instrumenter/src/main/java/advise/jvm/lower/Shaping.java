package advise.jvm.lower;

import static java.util.Objects.requireNonNull;

import advise.jvm.bytecode.BasicBlock;
import advise.jvm.bytecode.NaturalLoop;
import advise.model.Block;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Gives the graph of a method the shape that the model promises for loops, and edges for exceptions. */
final class Shaping {
    private final Body body;

    /** In the order of the code, after the entry. */
    final List<Node> nodes = new ArrayList<>();

    private final Map<Node, Integer> indices = new HashMap<>();
    private final Map<NaturalLoop, Node> headers = new HashMap<>();
    private final Map<NaturalLoop, Node> tests = new HashMap<>();

    Shaping(Body body, Collection<Node> folded) {
        this.body = body;
        var entry = new Node(List.of());
        nodes.add(entry);
        nodes.addAll(folded);
        entry.successors.add(nodes.get(1));
        folded.forEach(node -> node.origins.get(0).headed().ifPresent(loop -> headers.put(loop, node)));
        body.flow.loops().forEach(this::findTest);
        folded.forEach(this::separateHeaders);
        body.flow.loops().forEach(this::guardEntry);
        folded.forEach(node -> guard(node, handlersWithin(node.handlers.stream(), node.loops)));
        nodes.forEach(node -> indices.put(node, indices.size()));
    }

    Map<Node, Integer> indices() {
        return indices;
    }

    Node header(NaturalLoop loop) {
        return requireNonNull(headers.get(loop));
    }

    /** The block that evaluates the loop's own condition. */
    Optional<Node> test(NaturalLoop loop) {
        return Optional.ofNullable(tests.get(loop));
    }

    /** The bytecode of that block. */
    List<BasicBlock> testCode(NaturalLoop loop) {
        return test(loop)
                .map(test -> test.countedBy == null ? test.origins : test.countedBy.origins)
                .orElse(List.of());
    }

    boolean testsFirst(NaturalLoop loop) {
        return header(loop).equals(tests.get(loop));
    }

    /** A break has a block of its own, so a branch that leaves the loop from its top or its bottom is its test. */
    private void findTest(NaturalLoop loop) {
        Node header = header(loop);
        List<Node> latches = nodes.stream()
                .filter(node -> node.isIn(loop) && node.successors.contains(header))
                .toList();
        if (leaves(header, loop)
                && !latches.contains(header)
                && handlersWithin(header.handlers.stream(), loop.nest()).isEmpty()) {
            tests.put(loop, header);
        } else if (latches.size() == 1 && leaves(latches.get(0), loop)) {
            Node latch = latches.get(0);
            Node test = insertAfter(latch, latch.loops);
            test.endAs(latch);
            test.countedBy = latch;
            latch.branch = null;
            latch.successors.clear();
            latch.successors.add(test);
            tests.put(loop, test);
            separateHeaders(test);
        }
    }

    private static boolean leaves(Node node, NaturalLoop loop) {
        return node.isTwoWay()
                && node.loops.equals(loop.nest())
                && node.successors.get(0).isIn(loop) != node.successors.get(1).isIn(loop);
    }

    private Node insertAfter(Node before, List<NaturalLoop> loops) {
        var node = new Node(loops);
        nodes.add(nodes.indexOf(before) + 1, node);
        return node;
    }

    /** A compiler lets the exit of a loop jump straight to the header of the next or the outer one. */
    private void separateHeaders(Node node) {
        node.successors.replaceAll(next -> {
            List<NaturalLoop> common = node.loops.stream().filter(next::isIn).toList();
            if (common.size() == node.loops.size() || !headers.containsValue(next)) {
                return next;
            }
            Node between = insertAfter(node, common);
            between.successors.add(next);
            return between;
        });
    }

    /**
     * An edge from a loop to a handler outside would make every loop under a {@code try} one with an early exit, which it
     * is only if that happens. Such edges start before the loop.
     */
    private void guardEntry(NaturalLoop loop) {
        Node header = header(loop);
        List<NaturalLoop> outer = loop.nest().subList(1, loop.nest().size());
        List<Node> handlers = handlersWithin(
                nodes.stream()
                        .filter(node -> node.isIn(loop))
                        .flatMap(node -> node.handlers.stream())
                        .filter(handler -> !handler.isIn(loop)),
                outer);
        if (!handlers.isEmpty()) {
            Node before = insertAfter(nodes.get(nodes.indexOf(header) - 1), outer);
            nodes.stream()
                    .filter(node -> !node.isIn(loop))
                    .forEach(node -> node.successors.replaceAll(next -> next.equals(header) ? before : next));
            before.successors.add(header);
            before.successors.addAll(handlers);
            before.branch = mayThrow(header, outer);
        }
    }

    private static List<Node> handlersWithin(Stream<Node> handlers, List<NaturalLoop> nest) {
        return handlers.filter(handler -> nest.isEmpty() || handler.isIn(nest.get(0)))
                .distinct()
                .toList();
    }

    /** The node becomes a choice between its own code and the handlers. */
    private void guard(Node node, List<Node> handlers) {
        if (!handlers.isEmpty()) {
            Node code = insertAfter(node, node.loops);
            code.instructions.addAll(node.instructions);
            code.endAs(node);
            node.instructions.clear();
            node.successors.clear();
            node.successors.add(code);
            node.successors.addAll(handlers);
            node.branch = mayThrow(node, node.loops);
            code.countedBy = node;
        }
    }

    private Block.Branch mayThrow(Node at, List<NaturalLoop> nest) {
        int statement = body.newStatement(body.lineOf(at.origins.get(0).first()), body.region(nest));
        return new Block.Branch(statement, Exprs.label("exception"), false);
    }
}
