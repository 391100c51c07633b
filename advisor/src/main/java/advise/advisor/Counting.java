package advise.advisor;

import advise.flow.Affine;
import advise.flow.Expressions;
import advise.flow.Ranges;
import advise.model.Expr;
import advise.model.Operator;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The test of a counted loop: one whose number of iterations is known when it starts, because it only compares linear
 * variables with invariants, and they move towards its end.
 *
 * @param index the linear variable of the first comparison
 * @param plain the test as {@code index relation bound}, if it is no more than that
 */
record Counting(Expr index, Optional<Comparison> plain) {
    /** The loop goes on while {@code left relation right} holds. */
    record Comparison(Expr left, Operator relation, Expr right) {
        Comparison mirrored() {
            Operator mirror = switch (relation) {
                case LESS -> Operator.GREATER;
                case LESS_EQUAL -> Operator.GREATER_EQUAL;
                case GREATER -> Operator.LESS;
                case GREATER_EQUAL -> Operator.LESS_EQUAL;
                default -> relation;
            };
            return new Comparison(/* left= */ right, mirror, /* right= */ left);
        }

        /** The way in which {@code left} must move for the loop to end; 0 for either. */
        int direction() {
            return switch (relation) {
                case LESS, LESS_EQUAL -> 1;
                case GREATER, GREATER_EQUAL -> -1;
                default -> 0;
            };
        }
    }

    private static final int TEST_BITS = 32;

    static Optional<Counting> of(ObservedLoop loop) {
        List<Integer> tests = loop.model().tests();
        boolean leftElsewhere = loop.model().jumps().isEmpty()
                && !tests.containsAll(loop.graph().exiting());
        Optional<List<Comparison>> comparisons = LoopTest.comparisons(loop);
        if (leftElsewhere || comparisons.isEmpty()) {
            return Optional.empty();
        }
        List<Optional<Expr>> indices = comparisons.get().stream()
                .map(comparison -> index(loop, comparison))
                .toList();
        if (indices.stream().anyMatch(Optional::isEmpty)) {
            return Optional.empty();
        }
        Expr index = indices.get(0).orElseThrow();
        Comparison first = comparisons.get().get(0);
        boolean alone = indices.size() == 1
                && loop.function().graph().block(tests.get(0)).instructions().isEmpty();
        Optional<Comparison> plain = Stream.of(first, first.mirrored())
                .filter(comparison -> alone && isPlain(loop, comparison, index))
                .findFirst();
        return Optional.of(new Counting(index, plain));
    }

    private static boolean isPlain(ObservedLoop loop, Comparison comparison, Expr index) {
        Expr left = comparison.left();
        return loop.function().values().normal(Expressions.unconverted(left)).equals(index)
                && !left.type().isFloating()
                && loop.invariants().holds(comparison.right());
    }

    private static Optional<Expr> index(ObservedLoop loop, Comparison comparison) {
        Optional<Affine> gap = side(loop, comparison.left())
                .flatMap(left -> side(loop, comparison.right()).map(left::minus));
        if (gap.isEmpty()) {
            return Optional.empty();
        }
        Affine closing = Affine.ZERO;
        List<Expr> linear = new ArrayList<>();
        for (Map.Entry<Expr, Long> term : gap.get().terms().entrySet()) {
            Optional<Affine> step = loop.inductions().step(term.getKey());
            if (step.isPresent()) {
                linear.add(term.getKey());
                closing = closing.plus(step.get().times(term.getValue()));
            }
        }
        boolean ends =
                !closing.isConstant() || (closing.constant() != 0 && closing.constant() * comparison.direction() >= 0);
        return ends && (comparison.direction() == 0 || linear.stream().noneMatch(variable -> wraps(loop, variable)))
                ? linear.stream().findFirst()
                : Optional.empty();
    }

    private static Optional<Affine> side(ObservedLoop loop, Expr side) {
        boolean widened = side.type().isFloating()
                && Expressions.is(side, Operator.CONVERT)
                && !loop.invariants().holds(side);
        return Affine.of(widened ? side.operands().get(0) : side, TEST_BITS, part -> {
            Expr normal = loop.function().values().normal(part);
            return loop.inductions().step(normal).isPresent()
                    ? Optional.of(normal)
                    : loop.invariants().term(part);
        });
    }

    /** A variable that passes its bound, wraps and comes to it again has gone further than its type is wide. */
    private static boolean wraps(ObservedLoop loop, Expr variable) {
        Affine step = loop.inductions().step(variable).orElseThrow();
        int bits = Ranges.bits(variable.type());
        double travelled =
                Math.abs((double) step.constant()) * loop.observed().tally().mostIterations();
        return step.isConstant() ? travelled >= Math.pow(2, bits) : bits < TEST_BITS;
    }
}
