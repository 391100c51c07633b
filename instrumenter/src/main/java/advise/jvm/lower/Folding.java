package advise.jvm.lower;

import static java.util.Objects.requireNonNull;

import advise.model.Block;
import advise.model.Call;
import advise.model.Expr;
import advise.model.Instruction;
import advise.model.Operator;
import advise.model.Site;
import advise.model.Type;
import advise.model.Variable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Folds the branches of {@code &&}, {@code ||} and {@code ?:} back into expressions, where the rules look for them. */
final class Folding {
    /** Longer chains stay branches, since everything that works on the model recurses. */
    private static final int MOST_BLOCKS = 40;

    private final Body body;
    private final Set<Node> nodes;

    /** The statements that turned out to be parts of others. */
    private final Map<Integer, Integer> joined = new HashMap<>();

    Folding(Body body, Set<Node> nodes) {
        this.body = body;
        this.nodes = nodes;
    }

    /** Removes the nodes that have become parts of others. */
    void fold() {
        for (boolean changed = true; changed; ) {
            changed = false;
            for (Node node : List.copyOf(nodes)) {
                while (nodes.contains(node) && (foldCondition(node) || foldChoice(node) || foldSequel(node))) {
                    changed = true;
                }
            }
        }
    }

    /** Has the code, and the sites and calls from these indices on, name the statements that theirs are now part of. */
    void restate(int firstSite, int firstCall) {
        List<Site> sites = body.tables.sites;
        List<Call> calls = body.tables.calls;
        sites.subList(firstSite, sites.size())
                .replaceAll(site -> new Site(
                        site.kind(),
                        site.name(),
                        site.place(),
                        whole(site.statement()),
                        site.root(),
                        site.shape(),
                        site.ordered()));
        calls.subList(firstCall, calls.size())
                .replaceAll(call -> new Call(call.callee(), call.place(), whole(call.statement())));
        for (Node node : nodes) {
            node.instructions.replaceAll(this::restate);
            Block.Branch branch = node.branch;
            node.branch = branch == null
                    ? null
                    : new Block.Branch(whole(branch.statement()), branch.value(), branch.twoWay());
        }
    }

    private Instruction restate(Instruction instruction) {
        int statement = whole(instruction.statement());
        if (instruction instanceof Instruction.Assign assign) {
            return new Instruction.Assign(statement, assign.target(), assign.value());
        }
        return instruction instanceof Instruction.Evaluate evaluate
                ? new Instruction.Evaluate(statement, evaluate.value())
                : new Instruction.Return(statement, ((Instruction.Return) instruction).value());
    }

    private int whole(int statement) {
        Integer other = joined.get(statement);
        return other == null ? statement : whole(other);
    }

    private static boolean belongsTo(Node part, Node node) {
        return part.arrivals == 1
                && !part.equals(node)
                && part.loops.equals(node.loops)
                && part.handlers.equals(node.handlers)
                && part.origins.size() + node.origins.size() <= MOST_BLOCKS;
    }

    private boolean foldCondition(Node node) {
        return node.isTwoWay() && (foldCondition(node, 0) || foldCondition(node, 1));
    }

    /** Two tests in a row that share one way out. */
    private boolean foldCondition(Node node, int side) {
        Node second = node.successors.get(side);
        Node shared = node.successors.get(1 - side);
        int sharedSide = second.successors.indexOf(shared);
        if (!belongsTo(second, node) || !second.isTwoWay() || !second.instructions.isEmpty() || sharedSide < 0) {
            return false;
        }
        Block.Branch first = requireNonNull(node.branch);
        Block.Branch next = requireNonNull(second.branch);
        Expr both = Exprs.operation(Type.I32, Operator.AND, towards(first, side), towards(next, 1 - sharedSide));
        node.branch = new Block.Branch(first.statement(), sharedSide == 1 ? both : Exprs.not(both), true);
        node.successors.clear();
        node.successors.addAll(second.successors);
        shared.arrivals--;
        absorb(node, second, next.statement(), first.statement());
        return true;
    }

    private static Expr towards(Block.Branch branch, int side) {
        return side == 0 ? branch.value() : Exprs.not(branch.value());
    }

    /** A test whose two arms only give a value to the same temporary. */
    private boolean foldChoice(Node node) {
        List<Node> arms = List.copyOf(node.successors);
        if (!node.isTwoWay()
                || !arms.stream()
                        .allMatch(arm -> belongsTo(arm, node) && arm.branch == null && arm.instructions.size() == 1)
                || !(arms.get(0).instructions.get(0) instanceof Instruction.Assign yes)
                || !(arms.get(1).instructions.get(0) instanceof Instruction.Assign no)
                || !(yes.target() instanceof Expr.Scalar target && target.equals(no.target()))
                || body.tables.variables.get(target.variable()).storage() != Variable.Storage.TEMPORARY
                || arms.get(0).successors.size() != 1
                || !arms.get(0).successors.equals(arms.get(1).successors)) {
            return false;
        }
        Block.Branch test = requireNonNull(node.branch);
        Expr value = Exprs.select(target.type(), test.value(), yes.value(), no.value());
        node.instructions.add(new Instruction.Assign(test.statement(), target, value));
        node.endAs(arms.get(0));
        node.successors.get(0).arrivals--;
        absorb(node, arms.get(0), yes.statement(), test.statement());
        absorb(node, arms.get(1), no.statement(), test.statement());
        return true;
    }

    /** A block that only this one leads to. Under a handler, blocks stay apart after each store. */
    private boolean foldSequel(Node node) {
        Node next = node.branch == null && node.successors.size() == 1 ? node.successors.get(0) : node;
        if (!belongsTo(next, node) || !(node.handlers.isEmpty() || next.continues)) {
            return false;
        }
        node.instructions.addAll(next.instructions);
        node.endAs(next);
        node.origins.addAll(next.origins);
        nodes.remove(next);
        return true;
    }

    private void absorb(Node node, Node part, int itsStatement, int statement) {
        node.origins.addAll(part.origins);
        nodes.remove(part);
        int from = whole(itsStatement);
        int into = whole(statement);
        if (from != into) {
            joined.put(from, into);
            body.extend(into, body.tables.statements.get(from).end().line());
        }
    }
}
