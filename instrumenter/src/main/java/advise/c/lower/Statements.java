package advise.c.lower;

import static advise.model.Unit.NONE;

import advise.c.syntax.CType;
import advise.c.syntax.Constants;
import advise.c.syntax.Expression;
import advise.c.syntax.Initializer;
import advise.c.syntax.Statement;
import advise.c.syntax.Symbol;
import advise.model.Expr;
import advise.model.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Function;

/** Lowers statements, and places a counter wherever the one before no longer tells whether code ran. */
final class Statements {
    private final Body body;

    Statements(Body body) {
        this.body = body;
    }

    /** Lowers a statement where others may be put before it. */
    void lower(Statement statement) {
        if (statement instanceof Statement.Labeled labeled && !body.file.input.openMp.governs(statement)) {
            body.labels.place(labeled, NONE);
            lower(labeled.body());
        } else if (!(statement instanceof Statement.Empty)) {
            counted(statement, () -> dispatch(statement));
        }
    }

    /** Lowers a statement expression, and its last expression as the caller says. */
    Expr within(Expression.StatementExpression block, Function<Expression, Expr> last) {
        int statement = body.statement;
        int counter = body.graph.counter;
        List<Expr> result = new ArrayList<>(List.of(Values.NOTHING));
        List<Statement> steps = GotoLoops.flatten(block.body().items());
        int count = steps.size();
        body.declarations.scope(block.range(), () -> {
            if (count > 0
                    && steps.get(count - 1) instanceof Statement.ExpressionStatement value
                    && !(block.type() instanceof CType.VoidType)) {
                steps(steps.subList(0, count - 1));
                counted(value, () -> {
                    body.begin(value.range());
                    result.set(0, last.apply(value.expression()));
                });
            } else {
                steps(steps);
            }
        });
        body.statement = statement;
        body.graph.counter = counter;
        return result.get(0);
    }

    /** Lowers the items of a block, in which each label is a step of its own. */
    void steps(List<Statement> steps) {
        GotoLoops spans = new GotoLoops(steps);
        steps(steps, spans, 0, steps.size());
    }

    private void steps(List<Statement> steps, GotoLoops spans, int from, int to) {
        int next = from;
        while (next < to) {
            int head = next;
            OptionalInt last = spans.lastOf(head);
            next = last.orElse(head) + 1;
            int end = next;
            if (last.isPresent()) {
                body.loops.ofGotos(
                        (Statement.Label) steps.get(head),
                        steps.get(end - 1),
                        () -> steps(steps, spans, head + 1, end));
            } else if (steps.get(head) instanceof Statement.Labeled labeled) {
                body.labels.place(labeled, NONE);
            } else {
                lower(steps.get(head));
            }
        }
    }

    private void counted(Statement statement, Runnable lowering) {
        Graph graph = body.graph;
        boolean starts = graph.counter == NONE && !(statement instanceof Statement.Compound) && hasCode(statement);
        int counter = starts ? graph.count() : graph.counter;
        boolean straight = body.jumps.isStraight(lowering);
        if (!straight) {
            graph.counter = statement instanceof Statement.Compound ? graph.counter : NONE;
        } else if (counter != NONE) {
            graph.counter = counter;
        }
        if (starts) {
            body.probe(new Probe.Count(Trees.withPragmas(statement, body.tokens), counter));
        }
    }

    /** A jump that is all of an arm needs no counter, and neither does a declaration that computes nothing. */
    private static boolean hasCode(Statement statement) {
        return !(statement instanceof Statement.Break
                        || statement instanceof Statement.Continue
                        || statement instanceof Statement.Goto)
                && (!(statement instanceof Statement.Declaration)
                        || Trees.any(statement, node -> node instanceof Initializer));
    }

    private void dispatch(Statement statement) {
        if (body.file.input.openMp.governs(statement)) {
            parallel(statement);
        } else if (statement instanceof Statement.ExpressionStatement simple) {
            expression(simple);
        } else if (statement instanceof Statement.Declaration declaration) {
            body.declarations.lower(declaration);
        } else if (statement instanceof Statement.Compound block) {
            body.declarations.scope(block.range(), () -> steps(GotoLoops.flatten(block.items())));
        } else if (statement instanceof Statement.If choice) {
            choose(choice);
        } else if (statement instanceof Statement.Switch choice) {
            body.jumps.select(choice);
        } else if (statement instanceof Statement.Loop loop) {
            body.loops.lower(loop);
        } else if (statement instanceof Statement.Asm asm) {
            assembly(asm);
        } else if (statement instanceof Statement.NestedFunction) {
            throw new Untraceable("it has a nested function");
        } else {
            body.jumps.lower(statement);
        }
    }

    private void expression(Statement.ExpressionStatement statement) {
        body.begin(statement.range());
        body.values.effect(statement.expression(), true);
        if (statement.expression().unwrapped() instanceof Expression.Call call
                && call.function().filter(Symbol.Function::isNoReturn).isPresent()) {
            body.graph.end();
        }
    }

    private void choose(Statement.If choice) {
        Graph graph = body.graph;
        int statement = body.begin(choice.condition().range());
        Expr condition = body.values.value(choice.condition());
        int counter = graph.counter;
        Graph.Vertex then = graph.vertex();
        Graph.Vertex otherwise = graph.vertex();
        Graph.Vertex join = choice.otherwise().isPresent() ? graph.vertex() : otherwise;
        graph.branch(statement, condition, then, otherwise);
        arm(choice.then(), then, join);
        choice.otherwise().ifPresent(arm -> elseArm(arm, otherwise, join));
        body.jumps.rejoin(join, counter);
    }

    /** A constant condition stays one, since the code that it rules out may not link. */
    private void elseArm(Statement arm, Graph.Vertex start, Graph.Vertex join) {
        if (arm instanceof Statement.If chained
                && Constants.fold(chained.condition()).isEmpty()
                && !body.file.input.openMp.governs(arm)) {
            int counter = body.graph.enterCounted(start);
            lower(arm);
            body.graph.jump(join);
            body.probe(new Probe.Test(chained.condition(), counter));
        } else {
            arm(arm, start, join);
        }
    }

    private void arm(Statement arm, Graph.Vertex start, Graph.Vertex join) {
        body.graph.counter = NONE;
        body.graph.enter(start);
        braced(arm);
        body.graph.jump(join);
    }

    /** Lowers a statement that stands where C allows only one. */
    void braced(Statement statement) {
        lower(statement);
        if (!(statement instanceof Statement.Compound || statement instanceof Statement.Empty)
                || body.file.input.openMp.governs(statement)) {
            body.probe(new Probe.Arm(Trees.withPragmas(statement, body.tokens)));
        }
    }

    private void assembly(Statement.Asm asm) {
        body.begin(asm.range());
        body.file.linking.untraced(asm.range());
        int call = body.calls.opaque("inline assembly", asm.first());
        List<Expr> inputs = asm.inputs().stream().map(body.values::value).toList();
        Expr result = body.keep(new Expr.Invoke(Type.OTHER, call, inputs), asm.first());
        asm.outputs().forEach(output -> body.stores.output(output, result));
        body.probe(new Probe.Opaque(asm.range(), call, false));
        if (!asm.labels().isEmpty()) {
            Graph.Vertex from = body.graph.dispatch(body.statement, result);
            body.labels.jump(asm, from, asm.labels());
            Graph.Vertex next = body.graph.vertex();
            from.leadTo(next);
            body.graph.enter(next);
        }
    }

    private void parallel(Statement statement) {
        body.begin(statement.range());
        body.file.linking.untraced(Trees.withPragmas(statement, body.tokens));
        int call = body.calls.opaque("an OpenMP construct", statement.first());
        body.evaluate(new Expr.Invoke(Type.VOID, call, List.of()));
        body.loops.underDirective(statement);
        body.probe(new Probe.Opaque(Trees.withPragmas(statement, body.tokens), call, true));
    }
}
