package advise.flow;

import advise.model.Unit;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Predicate;

/** A variable is definitely assigned at a point of an iteration if every path from the header to there assigns it. */
public class DefiniteAssignment implements Analysis<BitSet> {
    private final LoopGraph loop;
    private final Predicate<LoopGraph> neverEmpty;

    /** {@code neverEmpty} accepts the inner loops that are known to complete an iteration whenever they are entered. */
    public DefiniteAssignment(LoopGraph loop, Predicate<LoopGraph> neverEmpty) {
        this.loop = loop;
        this.neverEmpty = neverEmpty;
    }

    /** The variables that every complete iteration assigns. */
    public BitSet byEveryIteration() {
        return loop.afterIteration(this).orElseGet(BitSet::new);
    }

    /** For each variable outside memory that an iteration may read before assigning it, a statement that does so. */
    public Map<Integer, Integer> exposedReads() {
        Map<Integer, Integer> exposed = new HashMap<>();
        forEachStep((step, assigned) -> step.reads()
                .filter(variable -> !assigned.get(variable))
                .forEach(variable -> exposed.merge(variable, step.statement(), Math::min)));
        return exposed;
    }

    /** Shows each step that an iteration can reach, with the fact just before it. */
    void forEachStep(BiConsumer<Step, BitSet> visitor) {
        Solver.forward(loop.iteration(), this).forEach((block, fact) -> walk(block, fact, visitor));
    }

    void generate(Step step, BitSet fact) {
        if (step.assigns() != Unit.NONE) {
            fact.set(step.assigns());
        }
    }

    @Override
    public BitSet boundary() {
        return new BitSet();
    }

    @Override
    public BitSet meet(BitSet one, BitSet other) {
        BitSet intersection = (BitSet) one.clone();
        intersection.and(other);
        return intersection;
    }

    @Override
    public BitSet transfer(int block, BitSet before) {
        return walk(block, before, (step, fact) -> {});
    }

    /** What an inner loop assigns counts only behind it; its own first iteration may still read older values. */
    @Override
    public BitSet along(int from, int to, BitSet fact) {
        return loop.leftBy(from, to)
                .filter(neverEmpty)
                .map(inner -> {
                    BitSet assigned = new DefiniteAssignment(inner, neverEmpty).byEveryIteration();
                    assigned.or(fact);
                    return assigned;
                })
                .orElse(fact);
    }

    private BitSet walk(int block, BitSet before, BiConsumer<Step, BitSet> visitor) {
        BitSet fact = (BitSet) before.clone();
        for (Step step : Step.of(loop.function().block(block))) {
            visitor.accept(step, fact);
            generate(step, fact);
        }
        return fact;
    }
}
