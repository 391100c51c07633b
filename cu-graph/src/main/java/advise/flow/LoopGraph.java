package advise.flow;

import advise.model.Region;
import advise.model.Unit;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The blocks of one loop, those of its inner loops included. An iteration is a path from the header to a latch. */
public final class LoopGraph {
    private final FunctionGraph function;
    private final int region;
    private final Region.Loop loop;
    private final Set<Integer> blocks;
    private final BitSet assigned = new BitSet();

    LoopGraph(FunctionGraph function, int region, Set<Integer> blocks) {
        this.function = function;
        this.region = region;
        this.loop = (Region.Loop) function.unit().regions().get(region);
        this.blocks = blocks;
        steps().mapToInt(Step::assigns)
                .filter(variable -> variable != Unit.NONE)
                .forEach(assigned::set);
    }

    public FunctionGraph function() {
        return function;
    }

    public int region() {
        return region;
    }

    public Region.Loop loop() {
        return loop;
    }

    public Set<Integer> blocks() {
        return blocks;
    }

    public Stream<Step> steps() {
        return blocks.stream().flatMap(block -> Step.of(function.block(block)).stream());
    }

    /** The variables that the loop's own code declares or assigns whole. */
    public IntStream assigned() {
        return assigned.stream();
    }

    public boolean assigns(int variable) {
        return assigned.get(variable);
    }

    /** Whether the variable's declaration stands within the loop. */
    public boolean declares(int variable) {
        return function.unit()
                .encloses(region, function.unit().variables().get(variable).region());
    }

    /** The blocks that go back to the header. */
    public List<Integer> latches() {
        return function.predecessors(loop.header()).stream()
                .filter(blocks::contains)
                .toList();
    }

    /** The block before the loop, if there is just one. */
    public Optional<Integer> preheader() {
        List<Integer> outside = function.predecessors(loop.header()).stream()
                .filter(block -> !blocks.contains(block))
                .toList();
        return outside.size() == 1 ? Optional.of(outside.get(0)) : Optional.empty();
    }

    /** The blocks with an edge out of the loop. */
    public List<Integer> exiting() {
        return blocks.stream()
                .filter(block -> !blocks.containsAll(function.block(block).successors()))
                .toList();
    }

    /** The blocks at which control goes on after the loop. */
    public List<Integer> continuations() {
        return exiting().stream()
                .flatMap(block -> function.block(block).successors().stream())
                .filter(block -> !blocks.contains(block))
                .toList();
    }

    /** The loop directly within this one that holds a block of this one. */
    public Optional<LoopGraph> innerLoopOf(int block) {
        int inner = function.block(block).region();
        while (inner != region && function.unit().regions().get(inner) instanceof Region.Loop nested) {
            if (nested.parent() == region) {
                return Optional.of(function.loop(inner));
            }
            inner = nested.parent();
        }
        return Optional.empty();
    }

    /** The loop directly within this one that an edge leaves. */
    Optional<LoopGraph> leftBy(int from, int to) {
        return innerLoopOf(from).filter(inner -> !inner.blocks.contains(to));
    }

    /** The graph of one iteration: without the edges back to the header and out of the loop. */
    FlowGraph iteration() {
        return new FlowGraph(
                function.function(), blocks, loop.header(), block -> block != loop.header() && blocks.contains(block));
    }

    /** The fact that holds once an iteration is complete, unless none can be. */
    <F> Optional<F> afterIteration(Analysis<F> analysis) {
        Map<Integer, F> facts = Solver.forward(iteration(), analysis);
        return latches().stream()
                .flatMap(latch -> Stream.ofNullable(facts.get(latch))
                        .map(fact -> analysis.along(latch, loop.header(), analysis.transfer(latch, fact))))
                .reduce(analysis::meet);
    }
}
