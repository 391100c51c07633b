package advise.c.lower;

import static advise.model.Unit.NONE;

import advise.c.syntax.CType;
import advise.c.syntax.Statement;
import advise.model.Expr;
import advise.model.Instruction;
import advise.model.Region;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Lowers {@code switch} and the statements that jump, and knows whether code is straight: whether it is left at its end
 * exactly as often as it is entered at its start.
 */
final class Jumps {
    private static final int UNCROSSED = Integer.MAX_VALUE;

    /** Where a {@code break} or {@code continue} goes, and how many such statements lie around its own. */
    private record Target(Graph.Vertex vertex, Nest nest, int depth) {}

    /** A {@code switch} whose body is being lowered. */
    record Selector(Statement.Switch statement, Graph.Vertex dispatch, Nest nest, int depth) {}

    private final Body body;
    private final Deque<Target> breaks = new ArrayDeque<>();
    private final Deque<Target> continues = new ArrayDeque<>();
    private final Deque<Selector> selectors = new ArrayDeque<>();
    private final Set<Graph.Vertex> withDefault = new HashSet<>();

    /** The least depth that a jump into or out of the present statement reaches; -1 for the whole function. */
    private int crossed = UNCROSSED;

    Jumps(Body body) {
        this.body = body;
    }

    boolean isStraight(Runnable lowering) {
        int before = crossed;
        crossed = UNCROSSED;
        lowering.run();
        boolean straight = isUncrossed();
        crossed = Math.min(before, crossed);
        return straight;
    }

    /** Goes on where the paths through the present statement meet; {@code counter} was current at its start. */
    void rejoin(Graph.Vertex join, int counter) {
        body.graph.counter = isUncrossed() ? counter : NONE;
        body.graph.enter(join);
    }

    /** Lowers the body of a loop, and tells whether it is straight. */
    boolean breakable(Graph.Vertex exit, Graph.Vertex next, Nest outside, Runnable lowering) {
        continues.push(new Target(next, body.graph.nest, breaks.size()));
        breaks.push(new Target(exit, outside, breaks.size()));
        boolean straight = isStraight(lowering);
        breaks.pop();
        continues.pop();
        return straight;
    }

    void select(Statement.Switch choice) {
        Graph graph = body.graph;
        int statement = body.begin(choice.value().range());
        Expr value = body.values.value(choice.value());
        int counter = graph.counter;
        Graph.Vertex dispatch = graph.dispatch(statement, value);
        Graph.Vertex exit = graph.vertex();
        selectors.push(new Selector(choice, dispatch, graph.nest, breaks.size()));
        breaks.push(new Target(exit, graph.nest, breaks.size()));
        graph.counter = NONE;
        body.statements.braced(choice.body());
        breaks.pop();
        selectors.pop();
        if (!withDefault.contains(dispatch)) {
            dispatch.leadTo(exit);
        }
        rejoin(exit, counter);
    }

    /** Notes a case or a default, and returns its {@code switch}. */
    Selector selected(Statement.Labeled label) {
        Selector selector = selectors.element();
        cross(selector.depth());
        if (label instanceof Statement.Default) {
            withDefault.add(selector.dispatch());
        }
        return selector;
    }

    /** Notes a label or a {@code goto}, whose other end may be anywhere. */
    void crossAll() {
        cross(-1);
    }

    void lower(Statement jump) {
        Graph graph = body.graph;
        if (jump instanceof Statement.Break) {
            leave(jump, breaks, Region.Jump.Kind.BREAK);
        } else if (jump instanceof Statement.Continue) {
            leave(jump, continues, Region.Jump.Kind.CONTINUE);
        } else if (jump instanceof Statement.Goto direct) {
            body.labels.jump(jump, graph.end(), List.of(direct.label()));
        } else if (jump instanceof Statement.ComputedGoto computed) {
            int statement = body.begin(jump.range());
            body.labels.jump(
                    jump, graph.dispatch(statement, body.values.value(computed.target())), body.labels.addressed());
        } else {
            leave((Statement.Return) jump);
        }
    }

    private void leave(Statement.Return leave) {
        int statement = body.begin(leave.range());
        CType result = body.definition.symbol().type().result();
        Optional<Expr> value = leave.value().map(expression -> body.values.valueAs(expression, result));
        body.graph.emit(new Instruction.Return(statement, value.orElse(null)));
        body.graph.end();
        Region.Jump jump = new Region.Jump(Region.Jump.Kind.RETURN, body.place(leave.keyword()));
        body.graph.nest.loops().forEach(loop -> loop.jumps.add(jump));
        crossAll();
    }

    private void leave(Statement jump, Deque<Target> targets, Region.Jump.Kind kind) {
        Target target = targets.peek();
        if (target == null) {
            throw new Untraceable("it jumps out of the header of a loop");
        }
        List<Nest> left = body.graph.nest.outTo(target.nest());
        left.forEach(loop -> loop.jumps.add(new Region.Jump(kind, body.place(jump.first()))));
        if (!left.isEmpty()) {
            body.probe(new Probe.Jump(jump, target.nest().region, false));
        }
        body.graph.jump(target.vertex());
        cross(target.depth());
    }

    private void cross(int depth) {
        crossed = Math.min(crossed, depth);
    }

    private boolean isUncrossed() {
        return crossed >= breaks.size();
    }
}
