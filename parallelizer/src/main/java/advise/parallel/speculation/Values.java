package advise.parallel.speculation;

import advise.c.syntax.CType;
import advise.c.syntax.Expression;
import advise.c.syntax.Statement;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Walks an expression as C evaluates it, outermost first, and tells reads from addresses.
 *
 * @param calls rewrites a call, and says whether its arguments are still evaluated
 * @param statements takes the body of a statement expression
 */
record Values(Accesses accesses, Predicate<Expression.Call> calls, Consumer<Statement> statements) {
    void value(Expression wrapped) {
        Expression expression = wrapped.unwrapped();
        refuseOdd(expression);
        if (expression instanceof Expression.CompoundLiteral && !(expression.type() instanceof CType.Array)) {
            expression.operands().forEach(this::value);
        } else if (expression.isLvalue()) {
            if (!(expression.type() instanceof CType.Array)) {
                accesses.read(expression);
            }
            address(expression);
        } else if (expression instanceof Expression.AddressOf address) {
            address(address.operand());
        } else if (expression instanceof Expression.Assignment assignment) {
            accesses.assign(assignment);
            assignment
                    .operator()
                    .ifPresent(operator -> accesses.divide(operator, assignment.operationType(), assignment.right()));
            address(assignment.left());
            value(assignment.right());
        } else if (expression instanceof Expression.IncDec step) {
            accesses.step(step);
            address(step.operand());
        } else if (expression instanceof Expression.Call call) {
            if (calls.test(call)) {
                call.arguments().forEach(this::value);
            }
        } else if (expression instanceof Expression.StatementExpression block) {
            statements.accept(block.body());
        } else {
            if (expression instanceof Expression.Binary binary) {
                accesses.divide(binary.operator(), binary.operationType(), binary.right());
            }
            expression.operands().forEach(this::value);
        }
    }

    /** Evaluates what says where an lvalue is. */
    void address(Expression wrapped) {
        Expression lvalue = wrapped.unwrapped();
        refuseOdd(lvalue);
        if (lvalue instanceof Expression.CompoundLiteral) {
            throw accesses.original().cannotCopy(lvalue, "the address of a compound literal");
        } else if (lvalue instanceof Expression.Member member && !member.arrow()) {
            address(member.operand());
        } else {
            lvalue.operands().forEach(this::value);
        }
    }

    private void refuseOdd(Expression expression) {
        boolean temporaryArray = expression.type() instanceof CType.Array && !expression.isLvalue();
        if (temporaryArray
                || accesses.original().tokens().get(expression.first()).text().matches("__(func|(PRETTY_)?FUNCTION)__")
                || expression instanceof Expression.VaArg
                || expression instanceof Expression.ComplexPart
                || expression instanceof Expression.LabelAddress
                || expression.type() instanceof CType.Vector
                || expression.type() instanceof CType.VaList
                || expression.type() instanceof CType.Unknown) {
            throw accesses.original().cannotCopy(expression, "an expression of this kind");
        }
    }
}
