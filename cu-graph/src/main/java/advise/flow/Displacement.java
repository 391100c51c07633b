package advise.flow;

import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;

/** How far one variable has moved since an iteration began. It is known at a point if all paths to there agree. */
public final class Displacement implements Analysis<Optional<Affine>> {
    private final LoopGraph loop;
    private final IntFunction<Optional<Affine>> byBlock;
    private final Function<LoopGraph, Optional<Affine>> byInnerLoop;

    private Displacement(
            LoopGraph loop, IntFunction<Optional<Affine>> byBlock, Function<LoopGraph, Optional<Affine>> byInnerLoop) {
        this.loop = loop;
        this.byBlock = byBlock;
        this.byInnerLoop = byInnerLoop;
    }

    /** The move in one iteration, given those by each of the loop's own blocks and by each whole inner loop. */
    public static Optional<Affine> perIteration(
            LoopGraph loop, IntFunction<Optional<Affine>> byBlock, Function<LoopGraph, Optional<Affine>> byInnerLoop) {
        return loop.afterIteration(new Displacement(loop, byBlock, byInnerLoop)).flatMap(moved -> moved);
    }

    @Override
    public Optional<Affine> boundary() {
        return Optional.of(Affine.ZERO);
    }

    @Override
    public Optional<Affine> meet(Optional<Affine> one, Optional<Affine> other) {
        return one.equals(other) ? one : Optional.empty();
    }

    @Override
    public Optional<Affine> transfer(int block, Optional<Affine> before) {
        return loop.innerLoopOf(block).isPresent()
                ? before
                : before.flatMap(moved -> byBlock.apply(block).map(moved::plus));
    }

    @Override
    public Optional<Affine> along(int from, int to, Optional<Affine> before) {
        return loop.leftBy(from, to)
                .map(inner -> before.flatMap(moved -> byInnerLoop.apply(inner).map(moved::plus)))
                .orElse(before);
    }
}
