package advise.flow;

import advise.model.Block;
import advise.model.Expr;
import advise.model.Instruction;
import advise.model.Operator;
import advise.model.Unit;
import java.util.List;
import java.util.Optional;

/**
 * A branch that decides nothing but whether one assignment happens.
 *
 * @param arm the block of the assignment
 * @param join the block where both ways meet
 * @param asSelection the same effect without a branch
 */
record GuardedAssignment(int arm, int join, Instruction.Assign asSelection) {
    /** Bounds the walk over empty blocks, which may form a cycle. */
    private static final int MOST_EMPTY_BLOCKS = 8;

    static Optional<GuardedAssignment> at(FunctionGraph function, int guard) {
        Block.Branch branch = function.block(guard).branch();
        return branch != null && branch.twoWay()
                ? onSide(function, guard, branch.value(), 0).or(() -> onSide(function, guard, branch.value(), 1))
                : Optional.empty();
    }

    private static Optional<GuardedAssignment> onSide(FunctionGraph function, int guard, Expr condition, int side) {
        List<Integer> ways = function.block(guard).successors();
        int index = ways.get(side);
        Block arm = function.block(index);
        int join = pastEmptyBlocks(function, ways.get(1 - side));
        if (arm.region() == function.block(guard).region()
                && function.predecessors(index).size() == 1
                && goesStraightOn(arm)
                && pastEmptyBlocks(function, arm.successors().get(0)) == join
                && arm.instructions().size() == 1
                && arm.instructions().get(0) instanceof Instruction.Assign assign) {
            Expr old = assign.target() instanceof Expr.Memory memory
                    ? new Expr.Memory(memory.type(), Unit.NONE, memory.address())
                    : assign.target();
            List<Expr> operands =
                    side == 0 ? List.of(condition, assign.value(), old) : List.of(condition, old, assign.value());
            Expr value = new Expr.Operation(old.type(), Operator.SELECT, operands);
            return Optional.of(new GuardedAssignment(
                    index, join, new Instruction.Assign(assign.statement(), assign.target(), value)));
        }
        return Optional.empty();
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
