package advise.c.trace.walks;

import advise.c.lower.Trees;
import advise.c.syntax.BinaryOperator;
import advise.c.syntax.Expression;
import advise.c.syntax.Node;
import advise.c.syntax.Statement;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;

/** The nodes of an innermost loop that run exactly once in every iteration, unless that leaves the loop first. */
final class MainPath {
    private final Set<Node> nodes = Collections.newSetFromMap(new IdentityHashMap<>());

    MainPath(Statement.Loop loop) {
        if (loop instanceof Statement.For counted) {
            counted.condition().ifPresent(condition -> addTest(condition, true));
            counted.step().ifPresent(this::add);
        } else if (loop instanceof Statement.While plain) {
            addTest(plain.condition(), true);
        } else {
            addTest(((Statement.DoWhile) loop).condition(), true);
        }
        if (!Trees.any(loop.body(), Statement.Label.class::isInstance)) {
            add(loop.body());
        }
    }

    boolean has(Node node) {
        return nodes.contains(node);
    }

    private void add(Statement statement) {
        if (statement instanceof Statement.Compound block) {
            for (Statement item : block.items()) {
                add(item);
                if (mayContinue(item)) {
                    break;
                }
            }
        } else if (statement instanceof Statement.ExpressionStatement simple) {
            add(simple.expression());
        } else if (statement instanceof Statement.Declaration declaration && !mayContinue(declaration)) {
            declaration.declarators().forEach(this::add);
        } else if (statement instanceof Statement.Switch choice) {
            add(choice.value());
        } else if (statement instanceof Statement.If choice && leaves(choice.then())) {
            addTest(choice.condition(), false);
            choice.otherwise().filter(rest -> !mayContinue(choice.condition())).ifPresent(this::add);
        } else if (statement instanceof Statement.If choice) {
            add(choice.condition());
        }
    }

    private void add(Statement.Declarator declarator) {
        if (declarator.initializer().orElse(null) instanceof Expression value) {
            nodes.add(declarator);
            add(value);
        }
    }

    private static boolean mayContinue(Node node) {
        return Trees.any(node, Statement.Continue.class::isInstance);
    }

    private static boolean leaves(Statement statement) {
        if (statement instanceof Statement.Compound block) {
            return !mayContinue(block) && block.items().stream().anyMatch(MainPath::leaves);
        }
        return statement instanceof Statement.Break
                || statement instanceof Statement.Goto
                || (statement instanceof Statement.Return && !mayContinue(statement));
    }

    /** A test that must come out as {@code outcome} for the loop to go on. */
    private void addTest(Expression test, boolean outcome) {
        if (test.unwrapped() instanceof Expression.Binary both
                && both.operator() == (outcome ? BinaryOperator.AND : BinaryOperator.OR)
                && !mayContinue(test)) {
            addTest(both.left(), outcome);
            addTest(both.right(), outcome);
        } else {
            add(test);
        }
    }

    private void add(Expression expression) {
        if (!mayContinue(expression)) {
            addEvaluated(expression);
        }
    }

    private void addEvaluated(Expression expression) {
        nodes.add(expression);
        if (expression instanceof Expression.Conditional choice) {
            addEvaluated(choice.condition());
        } else if (expression instanceof Expression.Binary binary
                && binary.operator().isLogical()) {
            addEvaluated(binary.left());
        } else if (!(expression instanceof Expression.SizeOf) && !isBuiltin(expression)) {
            expression.operands().forEach(this::addEvaluated);
        }
    }

    /** Some do not evaluate their arguments. */
    private static boolean isBuiltin(Expression expression) {
        return expression instanceof Expression.Call call
                && call.function()
                        .filter(function -> function.name().startsWith("__builtin"))
                        .isPresent();
    }
}
