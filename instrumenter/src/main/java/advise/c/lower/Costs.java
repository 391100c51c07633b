package advise.c.lower;

import advise.model.Expr;
import advise.model.Instruction;
import advise.model.Operator;
import advise.model.Type;
import java.util.List;

/**
 * Estimates the cycles that optimized code takes on a wide, out-of-order processor. These are costs in throughput, not
 * latencies; what matters is their proportion.
 */
final class Costs {
    static final double BRANCH = 0.75;
    static final double CALL = 3;
    static final double DISPATCH = 4;

    private static final double INTEGER = 0.25;
    private static final double ACCESS = 0.75;
    private static final double FLOATING = 0.75;
    private static final double BLOCK_COPY = 4;
    private static final double BY_CONSTANT = 1.5;
    private static final double DIVISION = 10;

    private Costs() {}

    static double of(Instruction instruction) {
        if (instruction instanceof Instruction.Assign assign) {
            return of(assign.target()) + of(assign.value());
        } else if (instruction instanceof Instruction.Evaluate evaluate) {
            return of(evaluate.value());
        } else if (instruction instanceof Instruction.Return leave && leave.value() != null) {
            return of(leave.value());
        }
        return 0;
    }

    /** Without the calls in it, whose cost depends on what they reach. */
    static double of(Expr expr) {
        if (expr instanceof Expr.Memory memory) {
            boolean block = memory.type() == Type.RECORD || memory.type() == Type.ARRAY;
            return (block ? BLOCK_COPY : ACCESS) + ofAddress(memory.address());
        }
        double sum = expr instanceof Expr.Operation operation ? ofOperator(operation) : 0;
        List<Expr> operands = expr.operands();
        for (int i = 0; i < operands.size(); i++) {
            sum += of(operands.get(i)) * (i > 0 && isConditional(expr) ? 0.5 : 1);
        }
        return sum;
    }

    /** Sums and products of indices end up in addressing modes or outside the loop. */
    private static double ofAddress(Expr address) {
        boolean free = address instanceof Expr.Element
                || address instanceof Expr.Member
                || (address instanceof Expr.Operation operation && isLinear(operation));
        return free ? address.operands().stream().mapToDouble(Costs::ofAddress).sum() : of(address);
    }

    private static boolean isLinear(Expr.Operation operation) {
        return !operation.type().isFloating()
                && switch (operation.operator()) {
                    case ADD, SUBTRACT, MULTIPLY, NEGATE, CONVERT -> true;
                    default -> false;
                };
    }

    private static boolean isConditional(Expr expr) {
        return expr instanceof Expr.Operation operation
                && (operation.operator() == Operator.SELECT
                        || operation.operator() == Operator.AND
                        || operation.operator() == Operator.OR);
    }

    private static double ofOperator(Expr.Operation operation) {
        if (isConstant(operation)) {
            return 0;
        }
        Expr last = operation.operands().get(operation.operands().size() - 1);
        boolean floating = operation.type().isFloating() || last.type().isFloating();
        double plain = operation.type() == Type.COMPLEX ? 4 * FLOATING : floating ? FLOATING : INTEGER;
        return switch (operation.operator()) {
            case CONVERT -> floating ? 2 * FLOATING : 0;
            case DIVIDE, REMAINDER -> !floating && isConstant(last) ? BY_CONSTANT : DIVISION;
            case SELECT, AND, OR -> BRANCH;
            default -> plain;
        };
    }

    /** Looks at the last operand first, which keeps a long sum from being walked once for each term. */
    private static boolean isConstant(Expr expr) {
        if (!(expr instanceof Expr.Operation)) {
            return expr instanceof Expr.Constant;
        }
        for (int i = expr.operands().size() - 1; i >= 0; i--) {
            if (!isConstant(expr.operands().get(i))) {
                return false;
            }
        }
        return true;
    }
}
