package advise.c.lower;

import static advise.model.Unit.NONE;
import static java.util.Objects.requireNonNull;

import advise.model.Block;
import advise.model.Expr;
import advise.model.Instruction;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The control-flow graph of one function, built in the order of the source.
 *
 * <p>Blocks take the counter that is current when they are entered. Where no counter is known to run with a block, it
 * gets that of the function's entry: to say that a block ran when it did not is safe, and the reverse is not.
 */
final class Graph {
    /** A block under construction. */
    static final class Vertex {
        final int index;
        private final List<Instruction> instructions = new ArrayList<>();
        private final List<Integer> successors = new ArrayList<>();
        private Block.@Nullable Branch branch;
        private int region;
        private int counter = NONE;

        private Vertex(int index, int region) {
            this.index = index;
            this.region = region;
        }

        /** Adds a target to a block that ends in a many-way branch or a jump. */
        void leadTo(Vertex target) {
            if (!successors.contains(target.index)) {
                successors.add(target.index);
            }
        }
    }

    final int entryCounter;
    Nest nest;
    int counter;

    private final Tables tables;
    private final List<Vertex> vertices = new ArrayList<>();
    private final List<Integer> entered = new ArrayList<>();
    private @Nullable Vertex current;

    Graph(Tables tables, Nest function) {
        this.tables = tables;
        nest = function;
        entryCounter = tables.counter(function.region);
        counter = entryCounter;
        enter(vertex());
    }

    Vertex vertex() {
        Vertex vertex = new Vertex(vertices.size(), nest.region);
        vertices.add(vertex);
        return vertex;
    }

    /** Goes on in a block, into which the present one falls. */
    void enter(Vertex vertex) {
        jump(vertex);
        vertex.region = nest.region;
        vertex.counter = counter;
        entered.add(vertex.index);
        current = vertex;
    }

    /** Goes on in a block that has a new counter, which is returned. */
    int enterCounted(Vertex vertex) {
        counter = tables.counter(nest.region);
        enter(vertex);
        return counter;
    }

    /** Starts a new counter here. */
    int count() {
        if (current == null || !current.instructions.isEmpty()) {
            return enterCounted(vertex());
        }
        counter = tables.counter(nest.region);
        current.counter = counter;
        return counter;
    }

    void jump(Vertex target) {
        if (current != null) {
            current.leadTo(target);
        }
        current = null;
    }

    /** Ends the present block, for the caller to give it its successors. */
    Vertex end() {
        Vertex last = open();
        current = null;
        return last;
    }

    boolean isReachable() {
        return current != null;
    }

    void branch(int statement, Expr condition, Vertex whenTrue, Vertex whenFalse) {
        Vertex from = choose(new Block.Branch(statement, condition, true));
        from.successors.addAll(List.of(whenTrue.index, whenFalse.index));
    }

    Vertex dispatch(int statement, Expr value) {
        return choose(new Block.Branch(statement, value, false));
    }

    void emit(Instruction instruction) {

        open().instructions.add(instruction);
    }

    /** Lowers code, and returns the blocks that it takes, from the present one on. */
    List<Integer> blocksOf(Runnable lowering) {
        int first = entered.size() - 1;
        lowering.run();
        return List.copyOf(entered.subList(first, entered.size()));
    }

    /** Notes that the blocks may have run without their counter. */
    void uncount(List<Integer> blocks) {
        blocks.forEach(index -> vertices.get(index).counter = NONE);
    }

    List<Block> blocks() {
        return vertices.stream()
                .map(vertex -> new Block(
                        vertex.region,
                        vertex.counter == NONE ? entryCounter : vertex.counter,
                        List.copyOf(vertex.instructions),
                        vertex.branch,
                        List.copyOf(vertex.successors)))
                .toList();
    }

    private Vertex choose(Block.Branch branch) {
        Vertex from = end();
        from.branch = branch;
        return from;
    }

    private Vertex open() {
        if (current == null) {
            enter(vertex());
        }
        return requireNonNull(current);
    }
}
