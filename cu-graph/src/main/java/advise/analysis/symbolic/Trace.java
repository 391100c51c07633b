package advise.analysis.symbolic;

import advise.analysis.algebra.Poly;
import advise.analysis.effects.Code;
import advise.analysis.effects.Order;
import advise.analysis.effects.Touch;
import advise.analysis.pointers.Members;
import advise.model.Region;
import advise.profile.Ref;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * All that one iteration of a loop, or one call of a function, may do.
 *
 * @param iteration present for a loop
 * @param innerLoops those in its own code, by region
 * @param tangled whether jumps leave the order of its own code open
 */
public record Trace(
        Code code,
        Optional<Iteration> iteration,
        List<Reference> references,
        List<Effect> effects,
        Map<Integer, Nest> innerLoops,
        boolean tangled,
        Symbols symbols,
        Names names) {

    /** An effect, and when it may happen. */
    public record Effect(Order order, Moment moment) {}

    /**
     * What the walk found out about the loop.
     *
     * @param counted whether its condition depends only on the number of the iteration, and on invariants
     * @param linearScalars the variables outside memory that every iteration moves by one invariant step
     * @param linearCells the addresses of the same in memory
     */
    public record Iteration(Nest nest, boolean counted, Set<Integer> linearScalars, Set<Poly> linearCells) {}

    /** Empty for a loop that no path reaches, and where numbers grow too large. */
    public static Optional<Trace> of(Shapes shapes, Ref region) {
        Region model = shapes.effects().pointsTo().program().region(region);
        Code code = shapes.effects().code(model instanceof Region.Loop loop ? region.sibling(loop.function()) : region);
        var walk = new Walk(shapes, region);
        try {
            start(walk, code, model);
        } catch (ArithmeticException overflow) {
            return Optional.empty();
        }
        return model instanceof Region.Loop && walk.iteration == null
                ? Optional.empty()
                : Optional.of(new Trace(
                        code,
                        Optional.ofNullable(walk.iteration),
                        walk.references,
                        walk.effects,
                        walk.innerLoops,
                        walk.tangled,
                        walk.symbols,
                        walk.names));
    }

    private static void start(Walk walk, Code code, Region model) {
        var state = new State();
        List<Integer> parameters = code.graph().function().parameters();
        // The arguments are older than the frame, so they cannot point into it.
        List<Value> arguments = parameters.stream()
                .map(parameter -> walk.symbols.unknown(
                        code.unit().variables().get(parameter).type(),
                        () -> walk.pointsTo.ofScalar(code.ref().sibling(parameter))))
                .toList();
        var frame = new Frame(code, null, walk.symbols.tick());
        if (model instanceof Region.Loop loop && !isReachedInOrder(walk, code, loop)) {
            walk.writes.add(Writes.Batch.of(Stream.of(new Touch(true, walk.shapes.everything(), Members.ANY))), state);
            code.graph()
                    .loop(walk.region.index())
                    .preheader()
                    .ifPresent(block -> code.graph()
                            .block(block)
                            .instructions()
                            .forEach(new Evaluator(walk, frame, state, block)::run));
            new LoopWalker(walk, frame, walk.region.index(), state).run();
            return;
        }
        for (int i = 0; i < parameters.size(); i++) {
            walk.symbols.comesFrom(arguments.get(i), new Symbols.Source.Parameter(i));
            frame.arguments.put(parameters.get(i), arguments.get(i));
            state.values.put(frame.slot(parameters.get(i)), arguments.get(i));
        }
        walk.recording = model instanceof Region.Function;
        walk.arrived = walk.recording;
        new RegionWalker(walk, frame, code.ref().index()).run(state);
    }

    private static boolean isReachedInOrder(Walk walk, Code code, Region.Loop loop) {
        return walk.shapes.of(code, loop.parent()).isRegular()
                && (!(code.unit().regions().get(loop.parent()) instanceof Region.Loop outer)
                        || isReachedInOrder(walk, code, outer));
    }
}
