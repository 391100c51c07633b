package advise.flow;

import advise.model.Expr;
import advise.model.Instruction;
import java.util.List;
import java.util.stream.Stream;

/**
 * What some straight-line code does, with its temporaries substituted away. Every expression is in terms of the state
 * before the stretch, and all the assignments happen at once.
 *
 * @param assignments to the variables that are live afterwards, and at most one to memory
 * @param otherUses the values that matter in another way: branches, results and calls with effects
 */
public record Stretch(List<Instruction.Assign> assignments, List<Expr> otherUses) {
    /** Every expression and subexpression that it evaluates, but for the value of one assignment. */
    public Stream<Expr> walkExceptValueOf(Expr target) {
        Stream<Expr> assigning = assignments.stream()
                .flatMap(assignment -> Stream.concat(
                        assignment.target().operands().stream(),
                        assignment.target().equals(target) ? Stream.empty() : Stream.of(assignment.value())));
        return Stream.concat(assigning, otherUses.stream()).flatMap(Expr::walk);
    }
}
