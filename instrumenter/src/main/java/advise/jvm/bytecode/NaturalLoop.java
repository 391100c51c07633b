package advise.jvm.bytecode;

import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;

/** A header and the blocks that it dominates and that lead back to it, with the dead ends that stand among those. */
public final class NaturalLoop {
    private final BasicBlock header;
    private final BitSet blocks;
    private List<NaturalLoop> nest = List.of(this);

    NaturalLoop(BasicBlock header, BitSet blocks) {
        this.header = header;
        this.blocks = blocks;
    }

    public BasicBlock header() {
        return header;
    }

    public boolean holds(BasicBlock block) {
        return blocks.get(block.index);
    }

    /** This loop and those around it, innermost first. */
    public List<NaturalLoop> nest() {
        return nest;
    }

    BitSet blocks() {
        return blocks;
    }

    void placeIn(List<NaturalLoop> outer) {
        nest = Stream.concat(Stream.of(this), outer.stream()).toList();
    }
}
