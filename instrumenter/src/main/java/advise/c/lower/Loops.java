package advise.c.lower;

import static advise.model.Unit.NONE;

import advise.c.syntax.Constants;
import advise.c.syntax.Expression;
import advise.c.syntax.Node;
import advise.c.syntax.Statement;
import advise.c.syntax.TokenRange;
import advise.model.Region;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** Lowers loops. Their regions are defined last, when all jumps across their borders are known. */
final class Loops {
    private record Draft(Nest nest, Region.Form form, TokenRange range, int header, int start, List<Integer> tests) {}

    private final Body body;
    private final List<Draft> drafts = new ArrayList<>();

    Loops(Body body) {
        this.body = body;
    }

    void lower(Statement.Loop loop) {
        if (loop instanceof Statement.For counted) {
            body.declarations.scope(loop.range(), () -> {
                body.statements.lower(counted.start());
                testFirst(loop, Region.Form.FOR, counted.condition(), counted.step());
            });
        } else if (loop instanceof Statement.While plain) {
            testFirst(loop, Region.Form.WHILE, Optional.of(plain.condition()), Optional.empty());
        } else if (runsOnce(loop)) {
            once(loop);
        } else {
            testLast((Statement.DoWhile) loop);
        }
    }

    /** Lowers a loop of {@code goto}s; {@code rest} lowers the steps after its label. */
    void ofGotos(Statement.Label head, Statement last, Runnable rest) {
        Graph graph = body.graph;
        Nest nest = open(false);
        int header = body.labels.place(head, nest.region).index;
        rest.run();
        TokenRange range = head.range().through(last.range());
        drafts.add(new Draft(nest, Region.Form.GOTO, range, header, header, List.of()));
        graph.nest = nest.parent();
        graph.counter = NONE;
        if (graph.isReachable()) {
            graph.enter(graph.vertex());
        }
        body.probe(new Probe.GotoLoop(range, graph.nest.region));
    }

    /** Lists the loops in a statement that is not traced. */
    void underDirective(Statement statement) {
        Graph.Vertex holder = body.graph.end();
        untraced(statement, body.graph.nest, holder.index);
        Graph.Vertex next = body.graph.vertex();
        holder.leadTo(next);
        body.graph.enter(next);
    }

    void define(int function) {
        for (Draft draft : drafts) {
            Nest nest = draft.nest();
            if (nest.jumps.stream().anyMatch(jump -> jump.kind() == Region.Jump.Kind.ENTRY)
                    && draft.header() != draft.start()) {
                body.graph.uncount(draft.tests().isEmpty() ? List.of(draft.header()) : draft.tests());
            }
            body.file.tables.define(
                    nest.region,
                    new Region.Loop(
                            draft.form(),
                            body.place(draft.range().first()),
                            body.place(draft.range().last()),
                            function,
                            nest.parent().region,
                            draft.header(),
                            draft.start(),
                            draft.tests(),
                            List.copyOf(nest.jumps)));
        }
    }

    private void untraced(Node node, Nest around, int holder) {
        Nest nest = around;
        if (node instanceof Statement.Loop loop && !runsOnce(loop)) {
            nest = new Nest(body.file.tables.reserveRegion(), around, true);
            drafts.add(new Draft(nest, Region.Form.OPENMP, fromKeyword(loop), holder, holder, List.of()));
        }
        for (Node child : Trees.children(node)) {
            untraced(child, nest, holder);
        }
    }

    private boolean runsOnce(Statement.Loop loop) {
        return loop instanceof Statement.DoWhile last
                && Constants.fold(last.condition()).orElse(1) == 0
                && body.geometry.formulas().constant(last.condition()).isPresent();
    }

    private void once(Statement.Loop loop) {
        Graph.Vertex exit = body.graph.vertex();
        int counter = body.graph.counter;
        body.jumps.breakable(exit, exit, body.graph.nest, () -> body.statements.braced(loop.body()));
        body.jumps.rejoin(exit, counter);
    }

    private void testFirst(
            Statement.Loop loop, Region.Form form, Optional<Expression> condition, Optional<Expression> step) {
        Graph graph = body.graph;
        int outerCounter = graph.counter;
        Nest nest = open(true);
        Graph.Vertex header = graph.vertex();
        Graph.Vertex start = graph.vertex();
        Graph.Vertex next = step.isPresent() ? graph.vertex() : header;
        Graph.Vertex exit = graph.vertex();
        int counter = body.file.tables.counter(nest.region);
        graph.enter(header);
        List<Integer> tests = test(condition, start, exit);
        int nextCounter = iterate(loop, counter, start, next, exit, step.isPresent());
        step.ifPresent(expression -> {
            body.begin(expression.range());
            body.values.effect(expression, true);
        });
        graph.jump(header);
        drafts.add(new Draft(nest, form, fromKeyword(loop), header.index, start.index, tests));
        close(loop, counter, nextCounter, exit, outerCounter);
    }

    private void testLast(Statement.DoWhile loop) {
        Graph graph = body.graph;
        int outerCounter = graph.counter;
        Nest nest = open(true);
        Graph.Vertex start = graph.vertex();
        Graph.Vertex next = graph.vertex();
        Graph.Vertex exit = graph.vertex();
        int counter = body.file.tables.counter(nest.region);
        int nextCounter = iterate(loop, counter, start, next, exit, true);
        List<Integer> tests = test(Optional.of(loop.condition()), start, exit);
        drafts.add(new Draft(nest, Region.Form.DO, fromKeyword(loop), start.index, start.index, tests));
        close(loop, counter, nextCounter, exit, outerCounter);
    }

    /** Lowers the body and, if code follows it, enters {@code next}. Returns the counter that has to stand there. */
    private int iterate(
            Statement.Loop loop,
            int counter,
            Graph.Vertex start,
            Graph.Vertex next,
            Graph.Vertex exit,
            boolean followed) {
        Graph graph = body.graph;
        graph.counter = counter;
        graph.enter(start);

        boolean straight =
                body.jumps.breakable(exit, next, graph.nest.parent(), () -> body.statements.lower(loop.body()));
        if (followed && !straight) {
            return graph.enterCounted(next);
        }
        if (followed) {
            graph.counter = counter;
            graph.enter(next);
        }
        return NONE;
    }

    private List<Integer> test(Optional<Expression> condition, Graph.Vertex start, Graph.Vertex exit) {
        Graph graph = body.graph;
        OptionalLong known = condition.map(Constants::fold).orElse(OptionalLong.of(1));
        if (known.isPresent()) {
            graph.jump(known.getAsLong() == 0 ? exit : start);
            return List.of();
        }
        Expression test = condition.orElseThrow();
        return graph.blocksOf(() -> {
            int statement = body.begin(test.range());
            graph.branch(statement, body.values.value(test), start, exit);
        });
    }

    private Nest open(boolean scoped) {
        body.graph.nest = new Nest(body.file.tables.reserveRegion(), body.graph.nest, scoped);
        return body.graph.nest;
    }

    private void close(Statement.Loop loop, int counter, int nextCounter, Graph.Vertex exit, int outerCounter) {
        Graph graph = body.graph;
        body.probe(new Probe.Loop(
                loop, Trees.withPragmas(loop.body(), body.tokens), graph.nest.region, counter, nextCounter));
        graph.nest = graph.nest.parent();
        body.jumps.rejoin(exit, outerCounter);
    }

    private static TokenRange fromKeyword(Statement.Loop loop) {
        return new TokenRange(loop.keyword(), loop.last());
    }
}
