package advise.flow;

import advise.model.Block;
import advise.model.Expr;
import advise.model.Instruction;
import advise.model.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * An instruction or a branch, as data flow sees it: it evaluates some expressions, then may assign one variable.
 *
 * @param assigns the variable that it declares or assigns whole, in memory or not, or {@link Unit#NONE}
 */
public record Step(int statement, List<Expr> evaluates, int assigns) {
    public static List<Step> of(Block block) {
        List<Step> steps = new ArrayList<>();
        block.instructions().forEach(instruction -> steps.add(of(instruction)));
        Block.Branch branch = block.branch();
        if (branch != null) {
            steps.add(of(branch));
        }
        return steps;
    }

    static Step of(Block.Branch branch) {
        return new Step(branch.statement(), List.of(branch.value()), Unit.NONE);
    }

    static Step of(Instruction instruction) {
        int statement = instruction.statement();
        if (instruction instanceof Instruction.Assign assign) {
            List<Expr> evaluates = Stream.concat(assign.target().operands().stream(), Stream.of(assign.value()))
                    .toList();
            return new Step(statement, evaluates, Expressions.variable(assign.target()));
        }
        if (instruction instanceof Instruction.Declare declare) {
            return new Step(statement, List.of(), declare.variable());
        }
        Expr value = instruction instanceof Instruction.Evaluate evaluate
                ? evaluate.value()
                : ((Instruction.Return) instruction).value();
        return new Step(statement, Stream.ofNullable(value).toList(), Unit.NONE);
    }

    /** Every expression and subexpression that it may evaluate. */
    public Stream<Expr> walk() {
        return evaluates.stream().flatMap(Expr::walk);
    }

    /** The variables outside memory that it may read. */
    IntStream reads() {
        return walk().filter(Expr.Scalar.class::isInstance).mapToInt(Expressions::variable);
    }
}
