package advise.parallel.data;

import advise.flow.Expressions;
import advise.flow.Step;
import advise.model.Block;
import advise.model.Expr;
import advise.model.Operator;
import advise.model.Type;
import advise.parallel.Reach;
import advise.profile.Ref;
import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What a loop does with pointers beside following them, in which a copy's address would show. */
record Addresses(Routes routes, Reach reach) {
    /** Whether the code asks if the pointer to the end of these steps is null. */
    boolean testsForNull(Ref root, List<String> steps) {
        return reach.regions().stream()
                .anyMatch(region -> reach.blocks(region)
                        .flatMap(block -> Stream.concat(
                                Stream.ofNullable(block.branch()).map(Block.Branch::value),
                                Step.of(block).stream()
                                        .flatMap(Step::walk)
                                        .filter(expr -> expr instanceof Expr.Operation
                                                && (expr.type() != Type.POINTER
                                                        || Expressions.is(expr, Operator.SELECT)))
                                        .flatMap(test -> test.operands().stream())))
                        .anyMatch(tested -> tested.type() == Type.POINTER
                                && routes.of(region, tested).stream()
                                        .anyMatch(route -> route.root().equals(root)
                                                && route.steps().equals(steps))));
    }

    /** Whether an address in some data is kept beyond an iteration, or meets one from elsewhere; a copy's would differ. */
    boolean showsAddress(Predicate<Route> data, Set<String> keptScalars) {
        BiPredicate<Ref, Expr> within = (region, pointer) -> pointer.type() == Type.POINTER
                && routes.of(region, pointer).stream().anyMatch(data);
        boolean stored = reach.regions().stream()
                .anyMatch(region -> routes.assignments(region)
                        .anyMatch(assign -> within.test(region, assign.value())
                                && outlivesIteration(region, assign.target(), keptScalars)));
        return stored
                || reach.uses()
                        .anyMatch(use -> use.expr() instanceof Expr.Operation operation
                                && operation.type().isInteger()
                                && operation.operands().stream().anyMatch(operand -> within.test(use.region(), operand))
                                && (operation.operator() == Operator.CONVERT
                                        || operation.operands().stream()
                                                .anyMatch(operand -> operand.type() == Type.POINTER
                                                        && !routes.of(use.region(), operand)
                                                                .isEmpty()
                                                        && !within.test(use.region(), operand))));
    }

    private boolean outlivesIteration(Ref region, Expr target, Set<String> keptScalars) {
        return target instanceof Expr.Memory memory
                ? !routes.of(region, memory.address()).equals(Set.of(Route.INNER))
                : region.equals(reach.regions().get(0))
                        && keptScalars.contains(reach.graph()
                                .program()
                                .variable(region.sibling(Expressions.variable(target)))
                                .name());
    }
}
