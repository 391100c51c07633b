package advise.advisor;

import advise.flow.Affine;
import advise.flow.Expressions;
import advise.flow.Ranges;
import advise.flow.Values;
import advise.model.Expr;
import advise.model.Instruction;
import advise.model.Operator;
import advise.model.Region;
import advise.model.Type;
import advise.profile.Tally;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/** How many iterations a counted loop has. */
final class TripCount {
    private TripCount() {}

    /** The number for an inner loop, if it is the same in every iteration of the loop whose invariants are given. */
    static Optional<Affine> of(ObservedLoop inner, Invariants outer) {
        Optional<Counting.Comparison> test = inner.counting().flatMap(Counting::plain);
        if (test.isEmpty()
                || !inner.model().jumps().isEmpty()
                || !outer.holds(test.get().right())
                || start(inner).filter(outer::holds).isEmpty()
                || !step(inner).isConstant()) {
            return Optional.empty();
        }
        OptionalLong constant = constant(inner);
        return Optional.of(
                constant.isPresent()
                        ? new Affine(constant.getAsLong(), Map.of())
                        : Affine.unnamed(inner.graph().region()));
    }

    /** The number, if the loop tests first and its start, bound and step are constants. */
    static OptionalLong constant(ObservedLoop loop) {
        Optional<Counting.Comparison> test = loop.counting().flatMap(Counting::plain);
        Optional<Affine> span = test.flatMap(plain -> number(plain.right()))
                .flatMap(bound -> start(loop).flatMap(TripCount::number).map(bound::minus));
        if (span.isEmpty()
                || loop.model().form() == Region.Form.DO
                || !step(loop).isConstant()) {
            return OptionalLong.empty();
        }
        long step = step(loop).constant();
        Operator relation = test.orElseThrow().relation();
        long distance = span.get().constant() * Long.signum(step)
                + (relation == Operator.LESS_EQUAL || relation == Operator.GREATER_EQUAL ? 1 : 0);
        long trips = Math.max(0, -Math.floorDiv(-distance, Math.abs(step)));
        // A conversion or a wrap can put the arithmetic off, and the runs then show it.
        Tally tally = loop.observed().tally();
        return tally.iterations() == trips * tally.instances() ? OptionalLong.of(trips) : OptionalLong.empty();
    }

    /** Whether the constants or the runs show a range that, with one more step, is too wide for the type of the index. */
    static boolean mayOverflow(ObservedLoop loop) {
        Type type = loop.counting().orElseThrow().index().type();
        if (!type.isInteger()
                || Ranges.bits(type) < Integer.SIZE
                || loop.inductions().step(loop.counting().orElseThrow().index()).isEmpty()) {
            return false;
        }
        double stride = step(loop).isConstant() ? Math.abs((double) step(loop).constant()) : 0;
        double written = valueOrZero(loop.counting().flatMap(Counting::plain).map(Counting.Comparison::right))
                - valueOrZero(start(loop));
        Tally tally = loop.observed().tally();
        double run = stride * tally.iterations() / Math.max(1, tally.instances());
        return Math.max(Math.abs(written), run) + stride
                > Math.pow(2, Ranges.bits(type) - (Ranges.signed(type) ? 1 : 0));
    }

    private static double valueOrZero(Optional<Expr> end) {
        return (double)
                end.map(Expressions::integer).orElse(OptionalLong.empty()).orElse(0);
    }

    /** Another build may give a macro any value, but a positive one stays positive. */
    static boolean isPositiveInEveryBuild(ObservedLoop loop) {
        if (constant(loop).orElse(0) <= 0) {
            return false;
        }
        Expr start = start(loop).orElseThrow();
        Expr bound = loop.counting().flatMap(Counting::plain).orElseThrow().right();
        return Expressions.macros(start).findAny().isEmpty()
                && (Expressions.macros(bound).findAny().isEmpty()
                        || (Expressions.macroName(bound).isPresent()
                                && Expressions.integer(bound).orElse(0) > 0
                                && Expressions.integer(start).orElse(1) == 0));
    }

    /** The value that a counted loop's index gets just before the loop. */
    static Optional<Expr> start(ObservedLoop loop) {
        Values values = loop.function().values();
        return loop.graph().preheader().stream()
                .flatMap(block -> loop.function().stretches().of(block).stream())
                .reduce((earlier, later) -> later)
                .stream()
                .flatMap(stretch -> stretch.assignments().stream())
                .filter(assignment -> loop.isIndex(values.normal(assignment.target())))
                .map(Instruction.Assign::value)
                .findFirst();
    }

    private static Affine step(ObservedLoop loop) {
        return loop.counting()
                .flatMap(counting -> loop.inductions().step(counting.index()))
                .orElseThrow();
    }

    private static Optional<Affine> number(Expr expr) {
        return Affine.of(expr, Integer.SIZE, part -> Optional.empty());
    }
}
