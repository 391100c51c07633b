package advise.c.trace.walks;

import static advise.c.trace.walks.Motion.Steps.FIXED;
import static advise.c.trace.walks.Motion.Unknown.WILD;

import advise.c.lower.Trees;
import advise.c.syntax.BinaryOperator;
import advise.c.syntax.CType;
import advise.c.syntax.Constants;
import advise.c.syntax.Expression;
import advise.c.syntax.Node;
import advise.c.syntax.Statement;
import advise.c.syntax.Symbol;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/**
 * The motion of the addresses in one innermost loop that calls only pure functions.
 *
 * <p>Arithmetic counts as linear only at 32 bits or more. Where that wraps around, an address would jump by gigabytes.
 */
public final class Walks {
    private final Statement.Loop loop;
    private final MainPath path;
    private final Changes changes;
    private final boolean resizesTypes;
    private final Map<Symbol.Variable, Motion> assigned = new HashMap<>();

    /** @param traced the lvalues of all accesses to memory in the loop */
    public Walks(Statement.Loop loop, List<Expression> traced, boolean strictAliasing) {
        this.loop = loop;
        path = new MainPath(loop);
        changes = new Changes(loop, traced, strictAliasing);
        resizesTypes = Trees.any(loop, Walks::hasVariableLength);
    }

    /** Wild also for an access that an iteration may skip. */
    public Motion of(Expression lvalue) {
        return path.has(lvalue) && !resizesTypes ? address(lvalue) : WILD;
    }

    private static boolean hasVariableLength(Node node) {
        return (node instanceof Statement.Declarator declarator
                        && !declarator.sizes().isEmpty())
                || (node instanceof Statement.Declaration declaration
                        && !declaration.sizes().isEmpty())
                || (node instanceof Expression.Cast cast
                        && !cast.typeName().sizes().isEmpty());
    }

    private Motion address(Expression wrapped) {
        Expression lvalue = wrapped.unwrapped();
        if (lvalue instanceof Expression.Name || lvalue instanceof Expression.StringLiteral) {
            return FIXED;
        } else if (lvalue instanceof Expression.Dereference target) {
            return value(target.operand());
        } else if (lvalue instanceof Expression.Subscript element
                && !(element.base().type() instanceof CType.Vector)) {
            return value(element.base()).plus(value(element.index()));
        } else if (lvalue instanceof Expression.Member member) {
            return (member.arrow() ? value(member.operand()) : address(member.operand())).inOtherUnits();
        }
        return WILD;
    }

    private Motion value(Expression wrapped) {
        Expression expression = wrapped.unwrapped();
        if (expression.type() instanceof CType.Array) {
            return address(expression).inOtherUnits();
        } else if (expression instanceof Expression.Name name
                && name.symbol() instanceof Symbol.Variable variable
                && changes.isRegister(variable)) {
            return variable(variable, name);
        } else if (expression.isLvalue()) {
            return changes.mayAffect(expression) ? WILD : address(expression).bent();
        } else if (expression instanceof Expression.AddressOf address) {
            return address(address.operand());
        } else if (expression instanceof Expression.IncDec step) {
            return value(step.operand());
        } else if (expression instanceof Expression.Cast cast
                && cast.operand().type().decayed().isScalar()) {
            return converted(cast.operand(), cast.type());
        } else if (expression instanceof Expression.Binary binary) {
            return binary(binary);
        }
        return isOperation(expression)
                        && expression.operands().stream()
                                .allMatch(operand -> value(operand).isFixed())
                ? FIXED
                : WILD;
    }

    /** Whether its value follows from those of its operands. */
    private static boolean isOperation(Expression expression) {
        return expression instanceof Expression.Literal
                || expression instanceof Expression.Name
                || expression instanceof Expression.Unary
                || expression instanceof Expression.Conditional
                || (expression instanceof Expression.SizeOf size
                        && size.operands().isEmpty());
    }

    private Motion binary(Expression.Binary binary) {
        Motion left = value(binary.left());
        Motion right = value(binary.right());
        boolean linear = isWide(binary.type())
                && !(binary.type().isInteger() && binary.operationType() instanceof CType.Pointer);
        return switch (linear ? binary.operator() : BinaryOperator.DIVIDE) {
            case ADD -> left.plus(right);
            case SUBTRACT -> left.plus(right.times(-1));
            case MULTIPLY ->
                left.isFixed() ? scaled(right, binary.left()) : right.isFixed() ? scaled(left, binary.right()) : WILD;
            case SHIFT_LEFT -> right.isFixed() ? left.inOtherUnits() : WILD;
            default -> left.isFixed() ? right.bent() : WILD;
        };
    }

    private static Motion scaled(Motion motion, Expression factor) {
        OptionalLong constant = Constants.fold(factor);
        return constant.isPresent() ? motion.times(constant.getAsLong()) : motion.inOtherUnits();
    }

    private Motion converted(Expression expression, CType type) {
        Motion motion = value(expression);
        if (expression.type().decayed() instanceof CType.Pointer from && type instanceof CType.Pointer to) {
            return from.target().isScalar()
                            && from.target().unqualified().equals(to.target().unqualified())
                    ? motion
                    : motion.inOtherUnits();
        }
        return expression.type().isInteger() && type.isInteger() && isWide(type) ? motion : motion.bent();
    }

    private static boolean isWide(CType type) {
        return type instanceof CType.Pointer || (type instanceof CType.Int integer && integer.bits() >= Integer.SIZE);
    }

    /** It is set once before the use, or else only ever stepped. One that depends on itself in another way is wild. */
    private Motion variable(Symbol.Variable variable, Expression.Name use) {
        List<Node> all = changes.of(variable);
        if (all.isEmpty()) {
            return FIXED;
        }
        boolean set = all.size() == 1 && !isStep(all.get(0), variable);
        if (!variable.type().isScalar() || !all.stream().allMatch(path::has) || (set && !precedes(all.get(0), use))) {
            return WILD;
        }
        if (assigned.putIfAbsent(variable, WILD) == null) {
            assigned.put(variable, set ? setting(all.get(0), variable) : stepping(all, variable));
        }
        return assigned.getOrDefault(variable, WILD);
    }

    private boolean precedes(Node change, Expression use) {
        boolean inStep = loop instanceof Statement.For counted
                && change.first() > counted.secondSemicolon()
                && change.last() < counted.close();
        return !inStep && change.last() < use.first();
    }

    private Motion setting(Node change, Symbol.Variable variable) {
        if (change instanceof Expression.Assignment assignment
                && assignment.operator().isEmpty()) {
            return converted(assignment.right(), variable.type());
        }
        return change instanceof Statement.Declarator declarator
                        && declarator.initializer().orElse(null) instanceof Expression first
                ? converted(first, variable.type())
                : WILD;
    }

    private static boolean isStep(Node change, Symbol.Variable variable) {
        return change instanceof Expression.IncDec
                || Increment.of(change, variable).isPresent();
    }

    private Motion stepping(List<Node> steps, Symbol.Variable variable) {
        Motion sum = isWide(variable.type()) ? FIXED : WILD;
        for (Node change : steps) {
            sum = sum.plus(
                    change instanceof Expression.IncDec step
                            ? new Motion.Steps(step.increment() ? 1 : -1)
                            : Increment.of(change, variable)
                                    .filter(increment ->
                                            value(increment.amount()).isFixed())
                                    .map(increment -> scaled(new Motion.Steps(increment.sign()), increment.amount()))
                                    .orElse(WILD));
        }
        return sum;
    }
}
