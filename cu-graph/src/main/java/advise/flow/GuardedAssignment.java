package advise.flow;

import advise.model.Block;
import advise.model.Expr;
import advise.model.Instruction;
import advise.model.Operator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A branch that decides nothing but whether one assignment happens.
 *
 * @param arm the block of the assignment, or of a further guard on it
 * @param join the block where both ways meet
 * @param asSelection the same effect without a branch
 */
record GuardedAssignment(int arm, int join, Instruction.Assign asSelection) {
    /** Bounds the walk over empty blocks, which may form a cycle. */
    private static final int MOST_EMPTY_BLOCKS = 8;

    /** Bounds the guards that are folded into one selection. */
    private static final int MOST_GUARDS = 3;

    static Optional<GuardedAssignment> at(FunctionGraph function, int guard) {
        return at(function, guard, 0);
    }

    private static Optional<GuardedAssignment> at(FunctionGraph function, int guard, int depth) {
        Block.Branch branch = function.block(guard).branch();
        return branch != null && branch.twoWay() && depth < MOST_GUARDS
                ? onSide(function, guard, branch.value(), 0, depth)
                        .or(() -> onSide(function, guard, branch.value(), 1, depth))
                : Optional.empty();
    }

    private static Optional<GuardedAssignment> onSide(
            FunctionGraph function, int guard, Expr condition, int side, int depth) {
        List<Integer> ways = function.block(guard).successors();
        int index = ways.get(side);
        Block arm = function.block(index);
        int join = pastEmptyBlocks(function, ways.get(1 - side));
        if (arm.region() != function.block(guard).region()
                || function.predecessors(index).size() != 1) {
            return Optional.empty();
        }
        return onlyAssignment(function, index, join, depth)
                .map(assign -> new GuardedAssignment(index, join, select(condition, side, assign)));
    }

    /** All that happens between the start of a block and the join, if that is one assignment, guarded or not. */
    private static Optional<Instruction.Assign> onlyAssignment(FunctionGraph function, int index, int join, int depth) {
        Block arm = function.block(index);
        List<Instruction> code = arm.instructions();
        if (code.isEmpty()) {
            return at(function, index, depth + 1)
                    .filter(inner -> inner.join == join)
                    .map(GuardedAssignment::asSelection);
        }
        boolean joins = code.size() == 1
                && goesStraightOn(arm)
                && pastEmptyBlocks(function, arm.successors().get(0)) == join;
        boolean bothReturn = onlyReturns(function, arm, 1) && onlyReturns(function, function.block(join), 0);
        return code.get(0) instanceof Instruction.Assign assign && (joins || bothReturn)
                ? Optional.of(assign)
                : Optional.empty();
    }

    /** Whether the function ends without a result once the first instructions of the block are done. */
    private static boolean onlyReturns(FunctionGraph function, Block block, int done) {
        Block last = goesStraightOn(block)
                ? function.block(pastEmptyBlocks(function, block.successors().get(0)))
                : null;
        Stream<Instruction> rest = block.instructions().stream().skip(done);
        return (last == null ? block : last).successors().isEmpty()
                && Stream.concat(rest, last == null ? Stream.empty() : last.instructions().stream())
                        .allMatch(
                                instruction -> instruction instanceof Instruction.Return exit && exit.value() == null);
    }

    private static Instruction.Assign select(Expr condition, int side, Instruction.Assign assign) {
        Expr old = assign.target() instanceof Expr.Memory memory ? memory.untraced() : assign.target();
        List<Expr> operands =
                side == 0 ? List.of(condition, assign.value(), old) : List.of(condition, old, assign.value());
        return new Instruction.Assign(
                assign.statement(), assign.target(), new Expr.Operation(old.type(), Operator.SELECT, operands));
    }

    private static int pastEmptyBlocks(FunctionGraph function, int start) {
        int index = start;
        for (int passed = 0; passed < MOST_EMPTY_BLOCKS; passed++) {
            Block block = function.block(index);
            if (block.instructions().isEmpty() && goesStraightOn(block)) {
                index = block.successors().get(0);
            }
        }
        return index;
    }

    private static boolean goesStraightOn(Block block) {
        return block.branch() == null && block.successors().size() == 1;
    }
}
