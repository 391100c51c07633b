package advise.advisor.overlap;

import advise.flow.Expressions;
import advise.model.Expr;
import advise.model.Instruction;
import advise.model.Operator;
import advise.units.Piece;
import advise.units.RegionGraph;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** An update such as {@code s += e} of an integer outside memory. Equal ones give the same result in any order. */
record Accumulation(int variable, Operator operator) {
    private static final Set<Operator> OPERATORS =
            Set.of(Operator.ADD, Operator.MULTIPLY, Operator.BIT_AND, Operator.BIT_OR, Operator.BIT_XOR);

    static Optional<Accumulation> of(RegionGraph graph, Piece piece) {
        if (piece.kind() != Piece.Kind.STEP || piece.writes().size() != 1) {
            return Optional.empty();
        }
        int variable = piece.writes().iterator().next();
        List<Instruction.Assign> assignments = graph.function().block(piece.block()).instructions().stream()
                .filter(instruction -> instruction.statement() == piece.statement())
                .flatMap(instruction ->
                        instruction instanceof Instruction.Assign assign ? Stream.of(assign) : Stream.empty())
                .filter(assign -> isRead(assign.target(), variable))
                .toList();
        return assignments.size() == 1 && assignments.get(0).target().type().isInteger()
                ? of(variable, assignments.get(0).value())
                : Optional.empty();
    }

    private static Optional<Accumulation> of(int variable, Expr value) {
        if (!(withoutConversion(value) instanceof Expr.Operation update
                && update.type().isInteger()
                && update.operands().size() == 2)) {
            return Optional.empty();
        }
        Operator operator = update.operator() == Operator.SUBTRACT ? Operator.ADD : update.operator();
        Expr old = update.operands().get(0);
        boolean widened = isRead(withoutConversion(old), variable)
                && old.type().compareTo(withoutConversion(old).type()) >= 0;
        return OPERATORS.contains(operator)
                        && widened
                        && update.operands().get(1).walk().noneMatch(part -> isRead(part, variable))
                ? Optional.of(new Accumulation(variable, operator))
                : Optional.empty();
    }

    /** The language converts once; a second conversion is a cast, which may lose bits. */
    private static Expr withoutConversion(Expr expr) {
        return Expressions.is(expr, Operator.CONVERT) ? expr.operands().get(0) : expr;
    }

    private static boolean isRead(Expr expr, int variable) {
        return expr instanceof Expr.Scalar scalar && scalar.variable() == variable;
    }

    boolean isTouchedBy(Piece piece) {
        return piece.reads().contains(variable) || piece.writes().contains(variable);
    }
}
