package advise.flow;

import advise.model.Unit;
import java.util.BitSet;
import java.util.List;
import java.util.Map;

/** A variable outside memory is live at a point if some path from there reads it before assigning it. */
public final class Liveness implements Analysis<BitSet> {
    private final FunctionGraph function;
    private final Map<Integer, BitSet> atEnds;

    public Liveness(FunctionGraph function) {
        this.function = function;
        atEnds = Solver.backward(function.flow(), this);
    }

    /** The variables whose values may be read once the loop has ended. */
    public BitSet after(LoopGraph loop) {
        return loop.continuations().stream().map(this::atStart).reduce(boundary(), this::meet);
    }

    public BitSet atStart(int block) {
        return transfer(block, atEnd(block));
    }

    BitSet atEnd(int block) {
        return atEnds.getOrDefault(block, boundary());
    }

    @Override
    public BitSet boundary() {
        return new BitSet();
    }

    @Override
    public BitSet meet(BitSet one, BitSet other) {
        BitSet union = (BitSet) one.clone();
        union.or(other);
        return union;
    }

    @Override
    public BitSet transfer(int block, BitSet after) {
        return before(Step.of(function.block(block)), after);
    }

    static BitSet before(List<Step> steps, BitSet after) {
        BitSet live = (BitSet) after.clone();
        for (int i = steps.size() - 1; i >= 0; i--) {
            Step step = steps.get(i);
            if (step.assigns() != Unit.NONE) {
                live.clear(step.assigns());
            }
            step.reads().forEach(live::set);
        }
        return live;
    }
}
