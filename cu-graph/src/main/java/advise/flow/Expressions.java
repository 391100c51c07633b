package advise.flow;

import advise.model.Expr;
import advise.model.Operator;
import advise.model.Type;
import advise.model.Unit;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Small questions about expressions, and rebuilding them. */
public final class Expressions {
    private static final Set<Operator> TRUTH_VALUED = Set.of(
            Operator.LESS,
            Operator.LESS_EQUAL,
            Operator.GREATER,
            Operator.GREATER_EQUAL,
            Operator.EQUAL,
            Operator.NOT_EQUAL,
            Operator.NOT,
            Operator.AND,
            Operator.OR);

    private Expressions() {}

    /** The variable that the expression is, whole, or {@link Unit#NONE}. */
    public static int variable(Expr expr) {
        if (expr instanceof Expr.Scalar scalar) {
            return scalar.variable();
        }
        return expr instanceof Expr.Memory memory && memory.address() instanceof Expr.AddressOf address
                ? address.variable()
                : Unit.NONE;
    }

    public static boolean is(Expr expr, Operator operator) {
        return expr instanceof Expr.Operation operation && operation.operator() == operator;
    }

    /** Whether it is what the caller passed, as a parameter in memory receives it. */
    public static boolean isArgument(Expr expr) {
        return is(expr, Operator.OTHER) && expr.operands().isEmpty();
    }

    public static Expr unconverted(Expr expr) {
        return is(expr, Operator.CONVERT) ? unconverted(expr.operands().get(0)) : expr;
    }

    /** The value of an integer constant, modulo 2^64. */
    public static OptionalLong integer(Expr expr) {
        return expr instanceof Expr.Constant constant
                        && (constant.type().isInteger() || constant.type() == Type.BOOL)
                        && constant.text().matches("-?\\d+")
                ? OptionalLong.of(new BigInteger(constant.text()).longValue())
                : OptionalLong.empty();
    }

    /** The constants within an expression, or behind its constants, that are macros or pieces of them. */
    public static Stream<Expr.Constant> macros(Expr expr) {
        if (expr instanceof Expr.Constant constant && constant.formula() != null) {
            return macroName(constant).isPresent() ? Stream.of(constant) : macros(constant.formula());
        }
        return expr.operands().stream().flatMap(Expressions::macros);
    }

    /** Of the macro that a constant is. */
    public static Optional<String> macroName(Expr expr) {
        return expr instanceof Expr.Constant constant
                        && constant.formula() instanceof Expr.Constant name
                        && name.type() == Type.OTHER
                ? Optional.of(name.text())
                : Optional.empty();
    }

    /** Whether the value is 0 or 1. */
    public static boolean isTruthValue(Expr expr) {
        Expr value = unconverted(expr);
        return integer(value).stream().anyMatch(constant -> constant == 0 || constant == 1)
                || (value instanceof Expr.Operation operation && TRUTH_VALUED.contains(operation.operator()));
    }

    /** The operands of a chain of {@code &&}, or the expression alone. */
    public static List<Expr> conjuncts(Expr expr) {
        return is(expr, Operator.AND)
                ? expr.operands().stream()
                        .flatMap(operand -> conjuncts(operand).stream())
                        .toList()
                : List.of(expr);
    }

    /** Replaces the variables outside memory that have a value in the map. */
    public static Expr substitute(Expr expr, Map<Integer, Expr> values) {
        return expr instanceof Expr.Scalar scalar
                ? values.getOrDefault(scalar.variable(), expr)
                : mapOperands(expr, operand -> substitute(operand, values));
    }

    static Expr mapOperands(Expr expr, UnaryOperator<Expr> change) {
        if (expr.operands().isEmpty()) {
            return expr;
        }
        List<Expr> operands = new ArrayList<>();
        for (Expr operand : expr.operands()) {
            operands.add(change.apply(operand));
        }
        if (expr instanceof Expr.Memory memory) {
            return new Expr.Memory(memory.type(), memory.site(), operands.get(0), memory.bytes(), memory.size());
        }
        if (expr instanceof Expr.Member member) {
            return new Expr.Member(operands.get(0), member.name(), member.field());
        }
        if (expr instanceof Expr.Operation operation) {
            return new Expr.Operation(operation.type(), operation.operator(), operands);
        }
        return expr instanceof Expr.Invoke invoke
                ? new Expr.Invoke(invoke.type(), invoke.call(), operands)
                : new Expr.Element(operands.get(0), operands.get(1), ((Expr.Element) expr).stride());
    }
}
