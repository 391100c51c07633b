package advise.parallel.speculation;

import advise.c.lower.Trees;
import advise.c.syntax.BinaryOperator;
import advise.c.syntax.CType;
import advise.c.syntax.Constants;
import advise.c.syntax.Expression;
import advise.c.syntax.Statement;
import advise.c.syntax.Symbol;
import advise.c.syntax.TokenRange;
import advise.parallel.Declined;
import advise.parallel.draft.Assigned;
import advise.parallel.draft.LoopCode;
import advise.source.Nodes;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The variables that each iteration moves by a fixed amount, so that a chunk knows where it starts. The last clause of
 * a {@code for} and the test may have no other effect; a step among the statements of the body is a bonus.
 */
record Steps(List<Step> all, Optional<Expression> test) {
    /** The amount is 1 if there is none. */
    record Step(Expression code, Symbol.Variable variable, boolean up, Optional<Expression> amount) {}

    static Steps of(LoopCode loop) {
        Optional<Expression> test =
                loop.statement() instanceof Statement.For header ? header.condition() : Optional.of(loop.test());
        Stream<Expression> clause =
                loop.statement() instanceof Statement.For header ? header.step().stream() : Stream.empty();
        Set<Symbol.Variable> addressed = Roots.addressed(loop.function());
        List<Step> required = Stream.concat(
                        clause.flatMap(Steps::parts), test.stream().flatMap(Steps::effects))
                .map(part ->
                        step(part).filter(step -> isEven(step, loop, addressed)).orElseThrow(Steps::uneven))
                .toList();
        Stream<Step> inBody = alwaysRun(loop).flatMap(part -> step(part).stream());
        List<Step> all = Stream.concat(required.stream(), inBody.filter(step -> isEven(step, loop, addressed)))
                .toList();
        if (all.isEmpty()) {
            throw uneven();
        }
        return new Steps(all, test);
    }

    Set<Symbol.Variable> moved() {
        return all.stream().map(Step::variable).collect(Collectors.toSet());
    }

    /** The expressions that lead from the start of the body to the test before a later iteration. */
    List<String> skip(String iterations, Function<Expression, String> text) {
        return all.stream()
                .map(step -> step.variable().name()
                        + (step.up() ? " += " : " -= ")
                        + (isInTest(step) ? iterations + " - 1" : iterations)
                        + step.amount()
                                .map(amount -> " * (long)(" + text.apply(amount) + ")")
                                .orElse(""))
                .toList();
    }

    private boolean isInTest(Step step) {
        return test.filter(whole -> whole.range().contains(step.code().first())).isPresent();
    }

    /** As in {@code while (n-- > 0)}. */
    private static Stream<Expression> effects(Expression wrapped) {
        Expression test = wrapped.unwrapped();
        if (test instanceof Expression.IncDec) {
            return Stream.of(test);
        } else if (test instanceof Expression.Binary binary
                && !binary.operator().spelling().equals("||")) {
            return Stream.concat(effects(binary.left()), effects(binary.right()));
        } else if (Trees.hasEffects(test)) {
            throw new Declined("the loop's test calls or assigns, and speculation would repeat it");
        }
        return Stream.empty();
    }

    private static Stream<Expression> alwaysRun(LoopCode loop) {
        boolean jumps =
                Nodes.all(loop.statement(), Statement.Label.class).findAny().isPresent();
        return loop.items().stream()
                .takeWhile(item -> !jumps && loop.continues().stream().allMatch(jump -> jump.first() > item.last()))
                .flatMap(item -> item instanceof Statement.ExpressionStatement simple
                        ? parts(simple.expression())
                        : Stream.empty());
    }

    private static Stream<Expression> parts(Expression step) {
        return step.unwrapped() instanceof Expression.Comma comma
                ? Stream.concat(parts(comma.left()), parts(comma.right()))
                : Stream.of(step.unwrapped());
    }

    private static Optional<Step> step(Expression part) {
        if (part instanceof Expression.IncDec step) {
            return Assigned.variable(step.operand())
                    .map(variable -> new Step(part, variable, step.increment(), Optional.empty()));
        } else if (!(part instanceof Expression.Assignment assignment)) {
            return Optional.empty();
        } else if (assignment.operator().isPresent()) {
            return step(assignment, assignment.operator().get(), assignment.right());
        } else {
            return assignment.right().unwrapped() instanceof Expression.Binary sum
                            && Assigned.variable(sum.left()).equals(Assigned.variable(assignment.left()))
                    ? step(assignment, sum.operator(), sum.right())
                    : Optional.empty();
        }
    }

    private static Optional<Step> step(Expression.Assignment code, BinaryOperator operator, Expression amount) {
        return Assigned.variable(code.left())
                .filter(found -> operator == BinaryOperator.ADD || operator == BinaryOperator.SUBTRACT)
                .map(variable -> new Step(code, variable, operator == BinaryOperator.ADD, Optional.of(amount)));
    }

    private static boolean isEven(Step step, LoopCode loop, Set<Symbol.Variable> addressed) {
        CType type = step.variable().type();
        return (type instanceof CType.Int || type instanceof CType.Pointer)
                && isAssigned(step.variable(), 1, loop, addressed)
                && step.amount().stream().allMatch(amount -> isFixed(amount, loop, addressed));
    }

    private static boolean isFixed(Expression amount, LoopCode loop, Set<Symbol.Variable> addressed) {
        return amount.type().isInteger()
                && (Constants.fold(amount).isPresent()
                        || Nodes.all(amount, Expression.class)
                                .allMatch(part -> part instanceof Expression.Literal
                                        || part instanceof Expression.Wrapper
                                        || (part instanceof Expression.Binary binary
                                                && binary.operator().spelling().matches("[-+*]"))
                                        || Assigned.variable(part)
                                                .filter(found -> found.type().isInteger()
                                                        && isAssigned(found, 0, loop, addressed))
                                                .isPresent()));
    }

    /** Whether it outlives the iterations, which assign it in so many places and cannot reach it otherwise. */
    private static boolean isAssigned(
            Symbol.Variable variable, int places, LoopCode loop, Set<Symbol.Variable> addressed) {
        TokenRange repeated = loop.repeated();
        return variable.storage() == Symbol.Storage.AUTOMATIC
                && !repeated.contains(variable.token())
                && !addressed.contains(variable)
                && Assigned.targets(loop.statement())
                                .filter(target -> repeated.contains(target.first())
                                        && Roots.of(target).equals(Optional.of(variable)))
                                .count()
                        == places;
    }

    private static Declined uneven() {
        return new Declined(
                "speculation needs a loop that moves a local counter once in each iteration, by a fixed step, and does nothing else in its header");
    }
}
