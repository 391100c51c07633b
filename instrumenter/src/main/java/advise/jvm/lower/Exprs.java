package advise.jvm.lower;

import static advise.model.Unit.NONE;

import advise.flow.Expressions;
import advise.model.Expr;
import advise.model.Operator;
import advise.model.Type;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Builds the model's expressions from the JVM's types and conditions. */
final class Exprs {
    private Exprs() {}

    static Type type(String descriptor) {
        return switch (descriptor.charAt(0)) {
            case 'V' -> Type.VOID;
            case 'Z' -> Type.BOOL;
            case 'B' -> Type.I8;
            case 'C' -> Type.U16;
            case 'S' -> Type.I16;
            case 'I' -> Type.I32;
            case 'J' -> Type.I64;
            case 'F' -> Type.F32;
            case 'D' -> Type.F64;
            default -> Type.POINTER;
        };
    }

    static Expr integer(int value) {
        return new Expr.Constant(Type.I32, Integer.toString(value));
    }

    static Expr label(String text) {
        return new Expr.Constant(Type.OTHER, text);
    }

    static Expr operation(Type type, Operator operator, Expr... operands) {
        return new Expr.Operation(type, operator, List.of(operands));
    }

    /** A function of the operands that the model has no operator for. */
    static Expr other(Type type, String name, List<Expr> operands) {
        return new Expr.Operation(
                type,
                Operator.OTHER,
                Stream.concat(Stream.of(label(name)), operands.stream()).toList());
    }

    static boolean calls(Expr expr) {
        return contains(expr, Expr.Invoke.class::isInstance);
    }

    /** Whether its value depends on when it is evaluated, even if no local variable changes. */
    static boolean isTimely(Expr expr) {
        return contains(
                expr,
                part -> part instanceof Expr.Invoke || (part instanceof Expr.Memory memory && memory.site() != NONE));
    }

    static boolean contains(Expr expr, Predicate<Expr> wanted) {
        if (wanted.test(expr)) {
            return true;
        }
        for (Expr operand : expr.operands()) {
            if (contains(operand, wanted)) {
                return true;
            }
        }
        return false;
    }

    /** The opposite condition. With a NaN, {@code a >= b} is not the opposite of {@code a < b}. */
    static Expr not(Expr condition) {
        if (condition instanceof Expr.Operation operation) {
            List<Expr> parts = operation.operands();
            Operator opposite = opposite(operation.operator());
            if (operation.operator() == Operator.NOT) {
                return parts.get(0);
            } else if (opposite == Operator.AND || opposite == Operator.OR) {
                return operation(Type.I32, opposite, not(parts.get(0)), not(parts.get(1)));
            } else if (opposite != Operator.OTHER && !parts.get(0).type().isFloating()) {
                return new Expr.Operation(Type.I32, opposite, parts);
            }
        }
        return operation(Type.I32, Operator.NOT, condition);
    }

    static Operator opposite(Operator operator) {
        return switch (operator) {
            case LESS -> Operator.GREATER_EQUAL;
            case LESS_EQUAL -> Operator.GREATER;
            case GREATER -> Operator.LESS_EQUAL;
            case GREATER_EQUAL -> Operator.LESS;
            case EQUAL -> Operator.NOT_EQUAL;
            case NOT_EQUAL -> Operator.EQUAL;
            case AND -> Operator.OR;
            case OR -> Operator.AND;
            default -> Operator.OTHER;
        };
    }

    /** {@code condition ? yes : no}, which is how a compiler turns a condition into a boolean. */
    static Expr select(Type type, Expr condition, Expr yes, Expr no) {
        Expr chosen = yes.equals(integer(1)) && no.equals(integer(0))
                ? condition
                : yes.equals(integer(0)) && no.equals(integer(1)) ? not(condition) : null;
        return chosen != null && Expressions.isTruthValue(chosen) && !Expressions.is(chosen, Operator.CONVERT)
                ? chosen
                : operation(type, Operator.SELECT, condition, yes, no);
    }
}
