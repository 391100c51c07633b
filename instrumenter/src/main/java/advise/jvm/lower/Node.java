package advise.jvm.lower;

import advise.jvm.bytecode.BasicBlock;
import advise.jvm.bytecode.NaturalLoop;
import advise.model.Block;
import advise.model.Instruction;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A block of the model while it is built. */
final class Node {
    final List<Instruction> instructions = new ArrayList<>();
    final List<Node> successors = new ArrayList<>();
    final List<Node> handlers = new ArrayList<>();

    /** The blocks of bytecode that it stands for; none for a block that only the model has. */
    final List<BasicBlock> origins = new ArrayList<>();

    /** Those that hold it, innermost first. */
    final List<NaturalLoop> loops;

    Block.@Nullable Branch branch;

    /** The edges that lead here, those of exceptions too. */
    int arrivals;

    /** Whether it starts in the middle of an expression. */
    boolean continues;

    /** For a block that only the model has, the one that it was cut from. */
    @Nullable
    Node countedBy;

    Node(List<NaturalLoop> loops) {
        this.loops = loops;
    }

    boolean isTwoWay() {
        return branch != null && branch.twoWay();
    }

    boolean isIn(NaturalLoop loop) {
        return loops.contains(loop);
    }

    /** Takes over the end of a block that follows it. */
    void endAs(Node other) {
        branch = other.branch;
        successors.clear();
        successors.addAll(other.successors);
    }
}
