package advise.parallel.pipeline;

import advise.c.syntax.CType;
import advise.c.syntax.Expression;
import advise.c.syntax.Node;
import advise.c.syntax.Statement;
import advise.findings.Staging;
import advise.parallel.Declined;
import advise.parallel.draft.Assigned;
import advise.parallel.draft.Draft;
import advise.source.Excerpt;
import advise.source.Nodes;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * Puts a line before each statement at which an iteration may have to go on to a later stage. A call of an earlier stage
 * than its statement is taken out of it.
 *
 * @param enter gives the line that enters the stage of a piece
 */
record Boundaries(Placements placements, Function<Staging.Placement, String> enter, Draft draft) {
    private static final int UNKNOWN = -1;

    void write(List<Statement> body) {
        sequence(body, 0);
    }

    /** These take the stage that an iteration is known to be in before the code, and return that after it. */
    private int sequence(List<Statement> items, int before) {
        int stage = before;
        for (Statement item : items) {
            stage = statement(item, stage);
        }
        return stage;
    }

    private int statement(Statement statement, int before) {
        boolean uniform = placements.in(statement).stream()
                                .map(Staging.Placement::stage)
                                .distinct()
                                .count()
                        <= 1
                && (statement instanceof Statement.Switch
                        || Nodes.all(statement, Statement.Labeled.class)
                                .findAny()
                                .isEmpty());
        if (statement instanceof Statement.Compound block && (!uniform || !isWhole(block))) {
            return sequence(block.items(), before);
        } else if (uniform || statement instanceof Statement.Loop) {
            return head(statement, statement, before);
        } else if (statement instanceof Statement.Labeled labeled) {
            return statement(labeled.body(), UNKNOWN);
        } else if (statement instanceof Statement.If choice) {
            int tested = head(choice, choice.condition(), before);
            int then = statement(choice.then(), tested);
            return then
                            == choice.otherwise()
                                    .map(other -> statement(other, tested))
                                    .orElse(tested)
                    ? then
                    : UNKNOWN;
        } else if (statement instanceof Statement.Switch choice) {
            statement(choice.body(), head(choice, choice.value(), before));
            return UNKNOWN;
        }
        return head(statement, statement, before);
    }

    /** A block that the user wrote takes the line inside its braces. */
    private boolean isWhole(Statement.Compound block) {
        return !placements.loop().code().isWritten(block.first());
    }

    /** {@code first} is what the statement evaluates before it branches. */
    private int head(Statement statement, Node first, int before) {
        List<Staging.Placement> pieces = placements.in(first);
        int own = pieces.stream().mapToInt(Staging.Placement::stage).max().orElse(before);
        List<String> lines = new ArrayList<>();

        int stage = before;
        for (Staging.Placement piece :
                pieces.stream().filter(found -> found.stage() < own).toList()) {
            Expression.Call call = call(piece, statement);
            if (!isPartOfCall(call, piece, pieces, statement)) {
                lines.addAll(piece.stage() > Math.max(0, stage) ? List.of(enter.apply(piece)) : List.of());
                lines.add(takeOut(call));
                stage = piece.stage();
            }
        }
        if (own > Math.max(0, stage)) {
            pieces.stream()
                    .filter(piece -> piece.stage() == own)
                    .findFirst()
                    .map(enter)
                    .ifPresent(lines::add);
        }

        if (!lines.isEmpty()) {
            draft.beside(statement, lines, List.of());
        }
        return own;
    }

    private String takeOut(Expression.Call call) {
        Excerpt text = draft.loop().excerpt(call);
        String name = draft.fresh(
                call.function().map(function -> function.name() + "_").orElse("") + "result");
        String line = "__extension__ __auto_type " + name + " = " + draft.take(text) + ";";
        draft.edit(text.replace(name));
        return line;
    }

    private boolean isPartOfCall(
            Expression.Call call, Staging.Placement piece, List<Staging.Placement> pieces, Statement statement) {
        return pieces.stream()
                .filter(other -> other.stage() == piece.stage() && !other.equals(piece))
                .map(other -> call(other, statement))
                .anyMatch(outer -> outer.first() < call.first() && call.last() <= outer.last());
    }

    private Expression.Call call(Staging.Placement piece, Statement statement) {
        var code = draft.loop().code();
        List<Expression.Call> calls = Nodes.all(statement, Expression.Call.class)
                .filter(call ->
                        piece.call().filter(code.locate(call.first())::equals).isPresent())
                .toList();
        boolean movable = calls.size() == 1
                && !(statement instanceof Statement.Loop)
                && !(statement instanceof Statement.Declaration declaration
                        && declaration.declarators().size() > 1)
                && !(calls.get(0).type() instanceof CType.VoidType)
                && code.isWritten(calls.get(0).first())
                && Assigned.targets(calls.get(0)).findAny().isEmpty()
                && Nodes.around(calls.get(0), statement).stream()
                        .noneMatch(outer ->
                                outer instanceof Expression.Comma || outer instanceof Expression.StatementExpression);
        if (!movable) {
            throw new Declined(
                    "a stage ends within the statement at line "
                            + piece.statement().line(),
                    "Split that statement, and run the program again.");
        }
        return calls.get(0);
    }
}
