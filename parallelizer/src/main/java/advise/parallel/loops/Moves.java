package advise.parallel.loops;

import advise.c.lower.Trees;
import advise.c.syntax.BinaryOperator;
import advise.c.syntax.Constants;
import advise.c.syntax.Expression;
import advise.c.syntax.Node;
import advise.c.syntax.Statement;
import advise.c.syntax.Symbol;
import advise.c.syntax.TokenRange;
import advise.parallel.draft.Assigned;
import advise.parallel.draft.Counted;
import advise.parallel.draft.LoopCode;
import advise.source.Nodes;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * How far code moves a linear variable, in the words of the source. The advisor has found that all paths move it alike,
 * so one path will do.
 */
record Moves(Expression variable, LoopCode loop) {
    Optional<Amount> perIteration() {
        Optional<Expression> third =
                loop.statement() instanceof Statement.For header ? header.step() : Optional.empty();
        boolean branches = !loop.continues().isEmpty()
                || Nodes.all(loop.statement().body(), Statement.Goto.class)
                        .findAny()
                        .isPresent();
        return branches && changes(loop.statement().body())
                ? Optional.empty()
                : sum(Stream.concat(Stream.of(loop.test(), loop.statement().body()), third.stream()));
    }

    Optional<Amount> by(Node node) {
        if (!changes(node)) {
            return Optional.of(Amount.ZERO);
        } else if (node instanceof Statement.Compound block) {
            return sum(block.items().stream());
        } else if (node instanceof Statement.If choice) {
            return sum(Stream.of(choice.condition(), choice.then()));
        } else if (node instanceof Statement.For inner) {
            return Counted.of(inner).flatMap(this::byLoop);
        } else if (node instanceof Statement.ExpressionStatement
                || node instanceof Statement.Declaration
                || node instanceof Expression) {
            List<Expression> updates = Nodes.all(node, Expression.class)
                    .filter(part ->
                            Assigned.target(part).filter(this::isVariable).isPresent())
                    .toList();
            Statement around = node instanceof Statement statement
                    ? statement
                    : new Statement.ExpressionStatement(node.range(), (Expression) node);
            return updates.stream()
                    .map(update -> loop.alwaysRuns(update, around) ? byUpdate(update) : Optional.<Amount>empty())
                    .reduce(Optional.of(Amount.ZERO), Moves::plus);
        }
        return Optional.empty();
    }

    private Optional<Amount> byLoop(Counted inner) {
        if (Math.abs(inner.step().orElse(0)) != 1
                || !inner.hasLiteralStep(loop)
                || inner.relation() == BinaryOperator.NOT_EQUAL
                || changes(inner.loop().start())
                || Nodes.all(inner.loop(), Statement.Continue.class).findAny().isPresent()) {
            return Optional.empty();
        }
        Optional<String> start = inner.start().flatMap(this::outside);
        Optional<String> bound = outside(inner.bound());
        return start.flatMap(from -> bound.flatMap(to -> by(inner.loop().body()).map(each -> {
            String span = (inner.ascends()
                            ? Amount.of(from).negated()
                            : Amount.of(to).negated())
                    .plus(new Amount(inner.isStrict() ? 0 : 1, List.of()))
                    .after("(long)" + (inner.ascends() ? to : from));
            if (Constants.fold(inner.bound()).orElse(0) > 0
                    && inner.relation() == BinaryOperator.LESS
                    && from.equals("0")) {
                return each.times(each.equals(Amount.of("1")) ? to : "(long)" + to);
            }
            return each.times("(" + to + (inner.ascends() ? " >" : " <") + (inner.isStrict() ? " " : "= ") + from
                    + " ? " + span + " : 0)");
        })));
    }

    private Optional<Amount> byUpdate(Expression update) {
        if (update instanceof Expression.IncDec step) {
            return Optional.of(new Amount(step.increment() ? 1 : -1, List.of()));
        }
        Expression.Assignment assignment = (Expression.Assignment) update;
        if (assignment.operator().isPresent()) {
            return signed(assignment.operator().get(), assignment.right());
        }
        return assignment.right().unwrapped() instanceof Expression.Binary sum
                        && (isVariable(sum.left()) || (isVariable(sum.right()) && sum.operator() == BinaryOperator.ADD))
                ? signed(sum.operator(), isVariable(sum.left()) ? sum.right() : sum.left())
                : Optional.empty();
    }

    private Optional<Amount> signed(BinaryOperator operator, Expression size) {
        return outside(size)
                .filter(text -> size.type().isInteger()
                        && (operator == BinaryOperator.ADD || operator == BinaryOperator.SUBTRACT))
                .map(text -> text.matches("[1-9]\\d{0,17}") ? Amount.of(text) : Amount.term(text))
                .map(amount -> operator == BinaryOperator.ADD ? amount : amount.negated());
    }

    /** The expression as an operand that has its value anywhere in the loop. A variable that is set once stands for its value. */
    private Optional<String> outside(Expression expression) {
        Optional<Symbol.Variable> set = Assigned.variable(expression).filter(this::isSetInLoop);
        if (set.isEmpty()) {
            boolean fixed = !Trees.hasEffects(expression)
                    && loop.code().excerpt(expression).isPresent()
                    && Nodes.all(expression, Expression.Name.class)
                            .flatMap(name -> Assigned.variable(name).stream())
                            .noneMatch(this::isSetInLoop);
            return fixed ? Optional.of(loop.operand(expression)) : Optional.empty();
        }
        List<Expression> values = Stream.concat(
                        Nodes.all(loop.statement(), Statement.Declarator.class)
                                .filter(declarator -> declarator.symbol().equals(set.get()))
                                .flatMap(declarator -> declarator.initializer().stream()
                                        .flatMap(value -> value.expressions().stream())),
                        Nodes.all(loop.statement(), Expression.class)
                                .filter(part -> Assigned.target(part)
                                        .filter(target -> Assigned.is(target, set.get()))
                                        .isPresent())
                                .map(part -> part instanceof Expression.Assignment assignment
                                                && assignment.operator().isEmpty()
                                        ? assignment.right()
                                        : part))
                .toList();
        return values.size() == 1
                        && values.get(0)
                                .type()
                                .unqualified()
                                .equals(set.get().type().unqualified())
                        && Assigned.variable(values.get(0))
                                .filter(this::isSetInLoop)
                                .isEmpty()
                ? outside(values.get(0))
                : Optional.empty();
    }

    private boolean isSetInLoop(Symbol.Variable other) {
        return loop.statement().body().range().contains(other.token())
                || Assigned.targets(loop.statement())
                        .anyMatch(target -> Assigned.is(target, other)
                                && !(loop.statement() instanceof Statement.For header
                                        && header.start().range().contains(target.first())));
    }

    /** Whether a macro has a part in how far the loop moves the variable. */
    boolean dependsOnMacro() {
        return Nodes.all(loop.statement(), Node.class)
                .flatMap(node ->
                        node instanceof Statement.Loop inner && !inner.equals(loop.statement()) && changes(inner)
                                ? Stream.of(new TokenRange(inner.open(), inner.close()))
                                : node instanceof Expression.Assignment update && isVariable(update.left())
                                        ? Stream.of(update.right().range())
                                        : Stream.empty())
                .flatMapToInt(range -> IntStream.rangeClosed(range.first(), range.last()))
                .anyMatch(token -> !loop.code().isWritten(token));
    }

    private boolean changes(Node node) {
        return Assigned.targets(node).anyMatch(this::isVariable);
    }

    private boolean isVariable(Expression expression) {
        return Assigned.variable(variable)
                .map(symbol -> Assigned.is(expression, symbol))
                .orElseGet(() -> loop.spelling(expression).equals(loop.spelling(variable)));
    }

    private Optional<Amount> sum(Stream<? extends Node> nodes) {
        return nodes.map(this::by).reduce(Optional.of(Amount.ZERO), Moves::plus);
    }

    private static Optional<Amount> plus(Optional<Amount> one, Optional<Amount> other) {
        return one.flatMap(first -> other.map(first::plus));
    }
}
