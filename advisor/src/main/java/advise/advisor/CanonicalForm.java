package advise.advisor;

import advise.flow.Affine;
import advise.flow.Expressions;
import advise.flow.Ranges;
import advise.flow.Step;
import advise.model.Block;
import advise.model.Expr;
import advise.model.Instruction;
import advise.model.Operator;
import advise.model.Place;
import advise.model.Region;
import advise.model.Type;
import advise.model.Unit;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * The form of loop that OpenMP takes from both gcc and clang: {@code for (i = start; i < bound; i += step)} on a named
 * variable, with any one ordering, or with {@code !=} and a step of one, and nothing else in its three clauses.
 * An enumeration as the index crashes gcc.
 */
final class CanonicalForm {
    private static final Comparator<Place> SOURCE_ORDER =
            Comparator.comparingInt(Place::line).thenComparingInt(Place::column);

    private final ObservedLoop loop;
    private final Unit unit;
    private final Expr index;
    private final int variable;

    private CanonicalForm(ObservedLoop loop, Expr index) {
        this.loop = loop;
        this.index = index;
        unit = loop.function().unit();
        variable = Expressions.variable(index);
    }

    /** The start of a loop in that form, as it is written. */
    static Optional<Expr> start(ObservedLoop loop, Counting counting) {
        var form = new CanonicalForm(loop, counting.index());
        return loop.model().form() == Region.Form.FOR
                        && form.variable != Unit.NONE
                        && !loop.function().variable(form.variable).enumeration()
                        && counting.plain().filter(form::testFits).isPresent()
                        && form.stepFits()
                ? form.firstClause()
                : Optional.empty();
    }

    private boolean testFits(Counting.Comparison test) {
        Block.Branch branch = Objects.requireNonNull(
                loop.function().graph().block(loop.model().tests().get(0)).branch());
        boolean bare = branch.value().operands().contains(test.left())
                && branch.value().operands().contains(test.right());
        return bare
                && !startsWithParenthesis(branch.statement())
                && boundFits(test)
                && (test.direction() != 0 || inequalityFits(test));
    }

    private boolean startsWithParenthesis(int statement) {
        return loop.program()
                .sources()
                .textAt(unit, place(statement))
                .filter(text -> text.startsWith("("))
                .isPresent();
    }

    /** gcc reads {@code !=} as {@code <} or {@code >}, which is wrong for an unsigned index that wraps to its bound. */
    private boolean inequalityFits(Counting.Comparison test) {
        Affine step = loop.inductions().step(index).orElseThrow();
        Optional<Expr> lowerEnd = step.constant() > 0 ? firstClause() : Optional.of(test.right());
        boolean cannotWrap = Ranges.signed(index.type())
                || index.type() == Type.POINTER
                || lowerEnd.filter(end -> Expressions.integer(end).equals(OptionalLong.of(0)))
                        .isPresent();
        return cannotWrap
                && Ranges.bits(index.type()) >= Integer.SIZE
                && step.isConstant()
                && Math.abs(step.constant()) == 1;
    }

    /** OpenMP converts the bound to the type of the index, which turns a negative one into a huge one. */
    private boolean boundFits(Counting.Comparison test) {
        Expr bound = Expressions.unconverted(test.right());
        return Ranges.signed(index.type())
                || !Ranges.signed(test.left().type())
                || !Ranges.signed(bound.type())
                || Expressions.integer(bound).orElse(-1) >= 0;
    }

    /** The third clause is the first statement after the test in the source, and the last to run. */
    private boolean stepFits() {
        List<Integer> latches = loop.graph().latches();
        List<Instruction> last = latches.size() == 1
                ? loop.function().graph().block(latches.get(0)).instructions()
                : List.of();
        if (last.isEmpty() || !(last.get(last.size() - 1) instanceof Instruction.Assign step) || !isStep(step)) {
            return false;
        }
        List<Step> others = loop.function()
                .steps(loop.graph().blocks().stream()
                        .filter(block -> !loop.model().tests().contains(block))
                        .toList())
                .toList();
        return others.stream()
                                .filter(other -> other.assigns() == variable || other.statement() == step.statement())
                                .count()
                        == 1
                && others.stream()
                        .allMatch(
                                other -> SOURCE_ORDER.compare(place(other.statement()), place(step.statement())) >= 0);
    }

    private boolean isStep(Instruction.Assign step) {
        Expr value = index.type() == Type.POINTER ? step.value() : Expressions.unconverted(step.value());
        boolean adds = value instanceof Expr.Element
                || Expressions.is(value, Operator.ADD)
                || Expressions.is(value, Operator.SUBTRACT);
        return adds
                && !startsWithParenthesis(step.statement())
                && Expressions.variable(step.target()) == variable
                && value.operands().stream()
                        .anyMatch(operand -> Expressions.variable(
                                        index.type() == Type.POINTER ? operand : Expressions.unconverted(operand))
                                == variable);
    }

    private Optional<Expr> firstClause() {
        List<Step> clause = loop.function()
                .steps(loop.graph().preheader().stream().toList())
                .filter(step -> place(step.statement()).file()
                                == loop.model().place().file()
                        && SOURCE_ORDER.compare(
                                        place(step.statement()), loop.model().place())
                                >= 0)
                .toList();
        List<Step> evaluating =
                clause.stream().filter(step -> !step.evaluates().isEmpty()).toList();
        if (evaluating.size() != 1 || !clause.stream().allMatch(step -> step.assigns() == variable)) {
            return Optional.empty();
        }
        List<Expr> evaluated = evaluating.get(0).evaluates();
        return Optional.of(evaluated.get(evaluated.size() - 1))
                .filter(start -> !loop.function().values().hasEffects(start)
                        && start.walk().noneMatch(part -> Expressions.variable(part) == variable));
    }

    private Place place(int statement) {
        return unit.statements().get(statement).place();
    }
}
