package advise.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A basic block.
 *
 * @param region the innermost region that holds it
 * @param counter counts its executions. Blocks that run equally often may share one; a block whose counter stayed at
 *     zero never ran.
 * @param successors indices into the function's blocks; none after a return or a call that does not return
 */
public record Block(
        int region,
        int counter,
        List<Instruction> instructions,
        @Nullable Branch branch,
        List<Integer> successors) {

    /**
     * The choice that ends a block.
     *
     * @param twoWay whether the first successor is taken on a non-zero value and the second on zero. Otherwise the
     *     value picks any successor, as in a switch.
     */
    public record Branch(int statement, Expr value, boolean twoWay) {}
}
