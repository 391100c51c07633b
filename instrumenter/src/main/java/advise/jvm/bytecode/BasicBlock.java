package advise.jvm.bytecode;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;

/** Instructions that run in a row. Under a handler a block also ends at each store, so its start is what a handler sees. */
public final class BasicBlock {
    /** Its place in the order of the code. */
    public final int index;

    /** Without labels, frames and line numbers. */
    public final List<AbstractInsnNode> instructions = new ArrayList<>();

    /** After a conditional jump, the next block and then the target. */
    public final List<BasicBlock> successors = new ArrayList<>();

    public final List<BasicBlock> handlers = new ArrayList<>();

    /** By any edge, those of exceptions too. */
    public final List<BasicBlock> predecessors = new ArrayList<>();

    boolean handles;
    boolean handlesItself;

    @Nullable
    NaturalLoop loop;

    BasicBlock(int index) {
        this.index = index;
    }

    public AbstractInsnNode first() {
        return instructions.get(0);
    }

    public AbstractInsnNode last() {
        return instructions.get(instructions.size() - 1);
    }

    public boolean isHandler() {
        return handles;
    }

    /** As compilers write the handler that releases a monitor. If code here throws, it runs again, for ever. */
    public boolean isOwnHandler() {
        return handlesItself;
    }

    /** The loops that hold it, innermost first. */
    public List<NaturalLoop> loops() {
        return loop == null ? List.of() : loop.nest();
    }

    public Optional<NaturalLoop> headed() {
        return Optional.ofNullable(loop).filter(around -> around.header().equals(this));
    }

    List<BasicBlock> next() {
        return handlers.isEmpty()
                ? successors
                : Stream.concat(successors.stream(), handlers.stream()).toList();
    }
}
