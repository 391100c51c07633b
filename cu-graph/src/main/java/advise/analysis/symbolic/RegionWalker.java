package advise.analysis.symbolic;

import advise.analysis.algebra.Fact;
import advise.analysis.algebra.Poly;
import advise.model.Block;
import advise.model.Region;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Takes a state once through a function, or through one iteration of a loop, along all its paths. */
final class RegionWalker {
    /** Control goes on at a block outside the region. */
    record Exit(int block, State state) {}

    final List<State> latches = new ArrayList<>();
    final List<Exit> exits = new ArrayList<>();
    /** Those of the loop's own condition. */
    final List<Conditions.Condition> tests = new ArrayList<>();

    private final Walk walk;
    private final Frame frame;
    private final int region;
    private final RegionShape shape;
    private final Map<Integer, List<State>> waiting = new HashMap<>();
    private @Nullable Chain<Poly> entered;
    private List<Fact> inBody = List.of();
    private @Nullable Poly trips;

    RegionWalker(Walk walk, Frame frame, int region) {
        this.walk = walk;
        this.frame = frame;
        this.region = region;
        shape = walk.shapes.of(frame.code, region);
    }

    /** Tells it what holds once the test of a counted loop has passed. */
    RegionWalker counted(Poly count, List<Fact> facts) {
        trips = count;
        inBody = facts;
        return this;
    }

    void run(State entry) {
        if (!shape.isRegular()) {
            runInAnyOrder(entry);
            return;
        }
        entered = entry.entered;
        waiting.put(shape.nodeOf(shape.entry()), new ArrayList<>(List.of(entry)));
        for (int node : shape.order()) {
            List<State> arrived = waiting.remove(node);
            if (arrived == null || walk.iteration != null) {
                continue;
            }
            State state = walk.joins.of(arrived);
            state.entered = waiting.isEmpty() ? entered : null;
            if (node < 0) {
                int returns = frame.returns.size();
                new LoopWalker(walk, frame, ~node, state)
                        .run()
                        .forEach(exit -> goOn(exit.block(), exit.state(), false));
                entered = frame.returns.size() == returns ? entered : null;
            } else {
                block(node, state);
            }
        }
    }

    private void block(int index, State state) {
        Block block = frame.code.graph().block(index);
        var evaluator = new Evaluator(walk, frame, state, index);
        block.instructions().forEach(evaluator::run);
        Block.Branch branch = block.branch();
        boolean onlyExit = index == shape.onlyExit();
        Conditions.Condition test = branch == null ? null : evaluator.test(branch, onlyExit);
        if (test != null
                && frame.code.unit().regions().get(region) instanceof Region.Loop loop
                && loop.tests().contains(index)) {
            tests.add(test);
        }
        List<Integer> next = block.successors();
        if (next.isEmpty()) {
            entered = null;
        } else if (test != null && branch != null && branch.twoWay()) {
            goOn(next.get(1), state.copy().assuming(test.whenFalse()), onlyExit);
            if (onlyExit) {
                entered = entered == null || trips == null ? null : entered.with(trips);
                state.assuming(inBody);
            }
            goOn(next.get(0), state.assuming(test.whenTrue()), false);
        } else {
            next.stream().distinct().forEach(target -> goOn(target, next.size() == 1 ? state : state.copy(), false));
        }
    }

    private void goOn(int block, State state, boolean byCount) {
        if (shape.isBackTo(block)) {
            latches.add(state);
            entered = null;
        } else if (!shape.blocks().contains(block)) {
            exits.add(new Exit(block, state));
            entered = byCount ? entered : null;
        } else {
            waiting.computeIfAbsent(shape.nodeOf(block), key -> new ArrayList<>())
                    .add(state);
        }
    }

    /** Any block may follow any other, so each starts with no value that the region may change. */
    private void runInAnyOrder(State entry) {
        frame.code
                .actions(shape.blocks())
                .forEach(action -> entry.values.remove(frame.slot(action.step().assigns())));
        entry.entered = null;
        Nest outer = walk.nest;
        if (walk.recording && outer == null && frame.isRoot()) {
            walk.tangled = true;
        }
        walk.nest = frame.isRoot() && outer == null
                ? null
                : new Nest(outer, walk.symbols.tick(), walk.symbols.counter(), null, entry.facts);
        for (int index : shape.blocks()) {
            walk.writes.add(shape.writes(), entry);
            var evaluator = new Evaluator(walk, frame, entry.copy(), index);
            Block block = frame.code.graph().block(index);
            block.instructions().forEach(evaluator::run);
            if (block.branch() != null) {
                evaluator.test(block.branch(), false);
            }
            block.successors().stream()
                    .filter(next -> !shape.blocks().contains(next))
                    .forEach(next -> exits.add(new Exit(next, entry.copy())));
        }
        walk.writes.add(shape.writes(), entry);
        walk.nest = outer;
    }
}
