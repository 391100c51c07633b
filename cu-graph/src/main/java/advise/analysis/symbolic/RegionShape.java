package advise.analysis.symbolic;

import static java.util.Objects.requireNonNull;

import advise.analysis.effects.Code;
import advise.analysis.effects.Effects;
import advise.analysis.pointers.CallSite;
import advise.flow.CallGraph;
import advise.flow.LoopGraph;
import advise.flow.Step;
import advise.model.Expr;
import advise.model.Instruction;
import advise.model.Region;
import advise.model.Unit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A function or a loop as a graph of its own blocks and of the loops directly in it. That graph has no cycle, unless
 * jumps make one that is no loop; such a region is irregular. A loop's node is the complement of its region's index.
 */
final class RegionShape {
    private final Effects effects;
    private final Code code;
    private final int region;
    private final @Nullable LoopGraph loop;
    private final Set<Integer> blocks;
    private final List<Integer> order = new ArrayList<>();
    private final Set<Integer> scalars = new LinkedHashSet<>();
    private final List<Expr.Memory> fixedStores = new ArrayList<>();
    private final boolean regular;
    private final List<Integer> continuations;
    private final int onlyExit;
    private Writes.@Nullable Batch writes;

    RegionShape(Effects effects, Code code, int region) {
        this.effects = effects;
        this.code = code;
        this.region = region;
        loop = region == code.ref().index() ? null : code.graph().loop(region);
        blocks = loop == null ? code.graph().blocks() : loop.blocks();
        boolean resumes = effects.pointsTo().callsWithin(code.ref()).stream().anyMatch(CallSite::returnsTwice);
        regular = !resumes && (loop == null || (!loop.loop().hasSideEntry() && blocks.contains(entry()))) && sort();
        continuations = loop == null
                ? List.of()
                : loop.continuations().stream().distinct().toList();
        onlyExit = findOnlyExit();
        if (loop != null) {
            findVariables(loop);
        }
    }

    boolean isRegular() {
        return regular;
    }

    Set<Integer> blocks() {
        return blocks;
    }

    int entry() {
        return loop == null ? 0 : loop.loop().header();
    }

    /** Each node comes after all that lead to it. */
    List<Integer> order() {
        return order;
    }

    boolean isBackTo(int block) {
        return loop != null && block == entry();
    }

    int nodeOf(int block) {
        int inner = code.graph().block(block).region();
        if (inner == region) {
            return block;
        }
        while (((Region.Loop) code.unit().regions().get(inner)).parent() != region) {
            inner = ((Region.Loop) code.unit().regions().get(inner)).parent();
        }
        return ~inner;
    }

    /** The block whose test is the only way out of a loop, if it is the header and goes on when true; else NONE. */
    int onlyExit() {
        return onlyExit;
    }

    List<Integer> continuations() {
        return continuations;
    }

    int firstStatement() {
        return blocks.stream()
                .map(code::actions)
                .filter(actions -> !actions.isEmpty())
                .findFirst()
                .map(actions -> actions.get(0).step().statement())
                .orElse(0);
    }

    private int findOnlyExit() {
        boolean sole = loop != null
                && loop.loop().tests().equals(List.of(entry()))
                && loop.exiting().equals(List.of(entry()))
                && blocks.contains(code.graph().block(entry()).successors().get(0));
        return sole ? entry() : Unit.NONE;
    }

    /** The variables outside memory that a loop uses and does not declare. */
    Set<Integer> scalars() {
        return scalars;
    }

    /** A loop's stores to variables, and to members, whose addresses it does not change. */
    List<Expr.Memory> fixedStores() {
        return fixedStores;
    }

    /** All that the region may write, with its callees. */
    Writes.Batch writes() {
        if (writes == null) {
            writes = Writes.Batch.of(effects.touches(code.actions(blocks)).stream());
        }
        return writes;
    }

    private boolean sort() {
        Map<Integer, List<Integer>> successors = new HashMap<>();
        Map<Integer, Integer> waiting = new HashMap<>();
        for (int block : code.graph().reachable(List.of(entry()), blocks::contains)) {
            if (blocks.contains(block)) {
                int node = nodeOf(block);
                waiting.putIfAbsent(node, 0);
                for (int next : code.graph().block(block).successors()) {
                    if (blocks.contains(next) && !isBackTo(next) && (nodeOf(next) != node || node >= 0)) {
                        successors
                                .computeIfAbsent(node, key -> new ArrayList<>())
                                .add(nodeOf(next));
                        waiting.merge(nodeOf(next), 1, Integer::sum);
                    }
                }
            }
        }
        // Blocks are numbered roughly in source order, which keeps the arms of a branch together.
        TreeSet<Integer> ready = new TreeSet<>(Comparator.comparingInt((Integer node) ->
                        node < 0 ? code.graph().loop(~node).loop().header() : node)
                .thenComparingInt(node -> node));
        waiting.keySet().stream()
                .filter(node -> waiting.getOrDefault(node, 0) == 0)
                .forEach(ready::add);
        while (!ready.isEmpty()) {
            int node = requireNonNull(ready.pollFirst());
            order.add(node);
            successors.getOrDefault(node, List.of()).stream()
                    .filter(next -> waiting.merge(next, -1, Integer::sum) == 0)
                    .forEach(ready::add);
        }
        return order.size() == waiting.size();
    }

    private void findVariables(LoopGraph graph) {
        for (int block : blocks) {
            for (Instruction instruction : code.graph().block(block).instructions()) {
                if (instruction instanceof Instruction.Assign assign) {
                    note(assign.target(), graph);
                    if (assign.target() instanceof Expr.Memory store && isFixed(store.address(), graph)) {
                        fixedStores.add(store);
                    }
                }
            }
        }
        graph.steps().flatMap(Step::walk).forEach(part -> note(part, graph));
    }

    private void note(Expr part, LoopGraph graph) {
        if (part instanceof Expr.Scalar scalar && !graph.declares(scalar.variable())) {
            scalars.add(scalar.variable());
        } else if (part instanceof Expr.Element element) {
            Stream.concat(
                            element.stride().lengths().stream(),
                            Stream.ofNullable(element.stride().bound()))
                    .forEach(length -> note(length, graph));
        }
    }

    private boolean isFixed(Expr address, LoopGraph graph) {
        if (address instanceof Expr.Member member) {
            return isFixed(member.base(), graph);
        }
        return address instanceof Expr.AddressOf named
                ? !graph.declares(named.variable())
                        || !CallGraph.automatic(code.unit().variables().get(named.variable()))
                : address instanceof Expr.Scalar pointer
                        && !graph.assigns(pointer.variable())
                        && !graph.declares(pointer.variable());
    }
}
