package advise.advisor;

import advise.flow.Expressions;
import advise.flow.Values;
import advise.model.Block;
import advise.model.Expr;
import advise.model.Instruction;
import advise.model.Operator;
import advise.model.Type;
import advise.model.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads a loop's own condition as comparisons that must all hold for it to go on. */
final class LoopTest {
    private LoopTest() {}

    /** Nothing if the loop has no condition, or one of another shape, or one that does more than step variables. */
    static Optional<List<Counting.Comparison>> comparisons(ObservedLoop loop) {
        List<Counting.Comparison> comparisons = new ArrayList<>();
        Map<Integer, Expr> temporaries = new HashMap<>();
        for (int test : loop.model().tests()) {
            Block block = loop.function().graph().block(test);
            Block.Branch branch = block.branch();
            if (!block.instructions().stream().allMatch(instruction -> harmless(loop, instruction, temporaries))) {
                return Optional.empty();
            }
            if (branch == null) {
                continue;
            }
            List<Boolean> stays = block.successors().stream()
                    .map(loop.graph().blocks()::contains)
                    .toList();
            if (!branch.twoWay() || stays.get(0).equals(stays.get(1))) {
                return Optional.empty();
            }
            Expr condition = Expressions.substitute(branch.value(), temporaries);
            List<Expr> parts = stays.get(0) ? Expressions.conjuncts(condition) : List.of(condition);
            parts.forEach(part -> comparisons.add(comparison(loop.function().values(), part, stays.get(0))));
        }
        return comparisons.isEmpty()
                        || comparisons.stream().anyMatch(comparison -> comparison.relation() == Operator.EQUAL)
                ? Optional.empty()
                : Optional.of(comparisons);
    }

    /** A temporary stands for its value, even a stale one: being one step off does not change whether a loop is counted. */
    private static boolean harmless(ObservedLoop loop, Instruction instruction, Map<Integer, Expr> temporaries) {
        if (!(instruction instanceof Instruction.Assign assign)) {
            return instruction instanceof Instruction.Declare;
        }
        if (assign.target() instanceof Expr.Scalar scalar
                && (loop.graph().declares(scalar.variable())
                        || loop.function().variable(scalar.variable()).storage() == Variable.Storage.TEMPORARY)) {
            temporaries.put(scalar.variable(), Expressions.substitute(assign.value(), temporaries));
            return !loop.function().values().hasEffects(assign.value());
        }
        return loop.inductions()
                .step(loop.function().values().normal(assign.target()))
                .isPresent();
    }

    private static Counting.Comparison comparison(Values values, Expr written, boolean holds) {
        Expr condition = values.bareCondition(written);
        if (Expressions.is(condition, Operator.NOT)) {
            return comparison(values, condition.operands().get(0), !holds);
        }
        if (condition instanceof Expr.Operation operation && opposite(operation.operator()) != Operator.OTHER) {
            Operator relation = holds ? operation.operator() : opposite(operation.operator());
            return new Counting.Comparison(
                    operation.operands().get(0), relation, operation.operands().get(1));
        }
        return new Counting.Comparison(
                condition, holds ? Operator.NOT_EQUAL : Operator.EQUAL, new Expr.Constant(Type.I32, "0"));
    }

    private static Operator opposite(Operator relation) {
        return switch (relation) {
            case LESS -> Operator.GREATER_EQUAL;
            case LESS_EQUAL -> Operator.GREATER;
            case GREATER -> Operator.LESS_EQUAL;
            case GREATER_EQUAL -> Operator.LESS;
            case EQUAL -> Operator.NOT_EQUAL;
            case NOT_EQUAL -> Operator.EQUAL;
            default -> Operator.OTHER;
        };
    }
}
