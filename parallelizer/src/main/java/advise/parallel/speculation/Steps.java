package advise.parallel.speculation;

import advise.c.lower.Trees;
import advise.c.syntax.BinaryOperator;
import advise.c.syntax.CType;
import advise.c.syntax.Constants;
import advise.c.syntax.Expression;
import advise.c.syntax.Statement;
import advise.c.syntax.Symbol;
import advise.parallel.Declined;
import advise.source.Nodes;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** The third clause of a loop, which must move variables by fixed amounts: a chunk then knows where it starts. */
record Steps(List<Step> all) {
    /** The amount is 1 if there is none. */
    record Step(Symbol.Variable variable, boolean up, Optional<Expression> amount) {}

    static Steps of(Statement.For loop, Captures captures) {
        if (loop.condition().filter(Trees::hasEffects).isPresent()) {
            throw new Declined("the loop's test calls or assigns, and speculation would repeat it");
        }
        List<Step> all = loop.step().stream()
                .flatMap(Steps::parts)
                .map(part -> step(part).orElseThrow(Steps::uneven))
                .toList();
        Set<Symbol.Variable> moved = Roots.assigned(loop.step().orElseThrow(Steps::uneven));
        List<Symbol.Variable> fixed = captures.in(Captures.Mode.VALUE);
        boolean even = all.size() == moved.size()
                && all.stream()
                        .allMatch(step -> fixed.contains(step.variable())
                                && (step.variable().type() instanceof CType.Int
                                        || step.variable().type() instanceof CType.Pointer)
                                && step.amount().stream().allMatch(amount -> isFixed(amount, fixed, moved)));
        if (!even) {
            throw uneven();
        }
        return new Steps(all);
    }

    /** The expressions that move on by a number of iterations. */
    List<String> skip(String iterations, Function<Expression, String> text) {
        return all.stream()
                .map(step -> step.variable().name()
                        + (step.up() ? " += " : " -= ")
                        + iterations
                        + step.amount()
                                .map(amount -> " * (long)(" + text.apply(amount) + ")")
                                .orElse(""))
                .toList();
    }

    private static Stream<Expression> parts(Expression step) {
        return step.unwrapped() instanceof Expression.Comma comma
                ? Stream.concat(parts(comma.left()), parts(comma.right()))
                : Stream.of(step.unwrapped());
    }

    private static Optional<Step> step(Expression part) {
        if (part instanceof Expression.IncDec step) {
            return variable(step.operand()).map(variable -> new Step(variable, step.increment(), Optional.empty()));
        } else if (!(part instanceof Expression.Assignment assignment)) {
            return Optional.empty();
        } else if (assignment.operator().isPresent()) {
            return step(assignment.left(), assignment.operator().get(), assignment.right());
        } else {
            return assignment.right().unwrapped() instanceof Expression.Binary sum
                            && variable(sum.left()).equals(variable(assignment.left()))
                    ? step(assignment.left(), sum.operator(), sum.right())
                    : Optional.empty();
        }
    }

    private static Optional<Step> step(Expression target, BinaryOperator operator, Expression amount) {
        return variable(target)
                .filter(found -> operator == BinaryOperator.ADD || operator == BinaryOperator.SUBTRACT)
                .map(variable -> new Step(variable, operator == BinaryOperator.ADD, Optional.of(amount)));
    }

    private static Optional<Symbol.Variable> variable(Expression expression) {
        return Roots.of(expression).filter(found -> expression.unwrapped() instanceof Expression.Name);
    }

    private static boolean isFixed(Expression amount, List<Symbol.Variable> fixed, Set<Symbol.Variable> moved) {
        return amount.type().isInteger()
                && (Constants.fold(amount).isPresent()
                        || Nodes.all(amount, Expression.class)
                                .allMatch(part -> part instanceof Expression.Literal
                                        || part instanceof Expression.Wrapper
                                        || (part instanceof Expression.Binary binary
                                                && binary.operator().spelling().matches("[-+*]"))
                                        || variable(part)
                                                .filter(found -> fixed.contains(found) && !moved.contains(found))
                                                .isPresent()));
    }

    private static Declined uneven() {
        return new Declined(
                "speculation needs a for loop whose last clause moves local variables by fixed steps, and whose body leaves them alone");
    }
}
