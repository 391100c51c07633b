package advise.parallel.speculation;

import advise.c.lower.Trees;
import advise.c.syntax.BinaryOperator;
import advise.c.syntax.CType;
import advise.c.syntax.Constants;
import advise.c.syntax.Expression;
import advise.c.syntax.Node;
import advise.c.syntax.Symbol;
import advise.source.Nodes;
import java.util.function.Predicate;

/**
 * Wraps each read and write in the macro that makes it safe to run ahead. It leaves the operands to its caller.
 *
 * @param own the variables that only this chunk can reach, and so uses directly
 *
 */
record Accesses(Original original, Reprint out, Predicate<Symbol.Variable> own, Contention contention) {
    boolean isOwn(Expression lvalue) {
        return Roots.of(lvalue).filter(own).isPresent();
    }

    void read(Expression lvalue) {
        if (isOwn(lvalue) || Roots.of(lvalue).filter(contention::isSteady).isPresent()) {
            checkSubscripts(lvalue);
        } else if (contention.isContested(lvalue, original.code())) {
            through("ADVISE_LOAD", lvalue, lvalue, "");
        }
    }

    void assign(Expression.Assignment assignment) {
        Expression target = assignment.left();
        if (isOwn(target)) {
            checkSubscripts(target);
        } else if (assignment.operator().isEmpty()) {
            write("ADVISE_STORE", assignment, target, ",");
            out.replace(assignment.operatorToken(), "");
        } else if (Trees.hasEffects(assignment.right())) {
            write("ADVISE_UPDATE_AFTER", assignment, target, ",");
            out.after(assignment.operatorToken(), ",");
        } else {
            write("ADVISE_UPDATE", assignment, target, ",");
        }
    }

    void step(Expression.IncDec step) {
        if (isOwn(step.operand())) {
            checkSubscripts(step.operand());
        } else if (step.prefix()) {
            write("ADVISE_UPDATE", step, step.operand(), step.increment() ? ", += 1" : ", -= 1");
            out.replace(step.first(), "");
        } else {
            write("ADVISE_UPDATE", step, step.operand(), ", ");
        }
    }

    /** Guards the right operand of an integer division. */
    void divide(BinaryOperator operator, CType type, Expression divisor) {
        if ((operator == BinaryOperator.DIVIDE || operator == BinaryOperator.REMAINDER)
                && !(type instanceof CType.Floating)
                && !(type instanceof CType.Complex complex && complex.part() instanceof CType.Floating)
                && Constants.fold(divisor).orElse(0) <= 0) {
            out.wrap(divisor, "ADVISE_DIVISOR(", ")");
        }
    }

    /** Makes the node a use of a macro that writes its first argument, the lvalue. */
    void write(String macro, Node node, Expression lvalue, String separator) {
        contention.writes(lvalue, original.code());
        through(macro, node, lvalue, separator);
    }

    private void through(String macro, Node node, Expression lvalue, String separator) {
        if (lvalue.unwrapped() instanceof Expression.Member member
                && member.field().bitField()) {
            throw original.cannotCopy(lvalue, "a shared bit-field");
        } else if (lvalue.type().isVariablyModified()) {
            throw original.cannotCopy(lvalue, "a shared pointer to a variable-length array");
        }
        boolean commas = Nodes.all(lvalue, Expression.class)
                .anyMatch(part -> part instanceof Expression.Comma || part instanceof Expression.CompoundLiteral);
        out.wrap(node, macro + "(", ")");
        out.wrap(lvalue, commas ? "(" : "", (commas ? ")" : "") + separator);
    }

    private void checkSubscripts(Expression lvalue) {
        Expression part = lvalue.unwrapped();
        if (part instanceof Expression.Subscript element && !isWithinBounds(element)) {
            if (element.index().first() < element.base().first() || Trees.hasEffects(element.base())) {
                throw original.cannotCopy(element, "a subscript of this form");
            }
            out.before(element.first(), "ADVISE_AT(");
            out.replace(element.base().last() + 1, ", ");
            out.replace(element.last(), ")");
        }
        Roots.owner(part).ifPresent(this::checkSubscripts);
    }

    private static boolean isWithinBounds(Expression.Subscript element) {
        long index = Constants.fold(element.index()).orElse(-1);
        return element.base().type() instanceof CType.Array array
                && index >= 0
                && index < array.length().orElse(0);
    }
}
