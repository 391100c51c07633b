package advise.c.lower;

import advise.c.syntax.Expression;
import advise.c.syntax.FunctionDefinition;
import advise.c.syntax.Initializer;
import advise.c.syntax.Node;
import advise.c.syntax.Statement;
import advise.c.syntax.TokenRange;
import advise.c.syntax.Tokens;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Walks and questions over syntax that do not depend on the model. Only what may be evaluated is visited. */
public final class Trees {
    private Trees() {}

    /** Whether an expression assigns, calls, or holds statements, so that its text cannot be repeated. */
    public static boolean hasEffects(Expression expression) {
        return any(expression, node -> node instanceof Expression.Call || assigns(node));
    }

    /** Whether the node itself changes a variable or may do so. */
    static boolean assigns(Node node) {
        return node instanceof Expression.Assignment
                || node instanceof Expression.IncDec
                || node instanceof Expression.VaArg
                || node instanceof Expression.StatementExpression;
    }

    /** Whether the node or one within it passes the test. */
    public static boolean any(Node node, Predicate<Node> test) {
        if (test.test(node)) {
            return true;
        }
        for (Node child : children(node)) {
            if (any(child, test)) {
                return true;
            }
        }
        return false;
    }

    /** The node and all within it that are of a kind, outermost first. */
    public static <T extends Node> Stream<T> all(Node node, Class<T> kind) {
        Stream.Builder<Node> found = Stream.builder();
        forEach(node, found::add);
        return found.build().filter(kind::isInstance).map(kind::cast);
    }

    static void forEach(Node node, Consumer<Node> action) {
        action.accept(node);
        children(node).forEach(child -> forEach(child, action));
    }

    /** The range of a statement with the pragmas in front of it. */
    static TokenRange withPragmas(Statement statement, Tokens tokens) {
        return new TokenRange(
                statement.first() - tokens.pragmasBefore(statement).size(), statement.last());
    }

    public static List<? extends Node> children(Node node) {
        if (node instanceof Expression.StatementExpression block) {
            return List.of(block.body());
        } else if (node instanceof Expression expression) {
            return expression.operands();
        } else if (node instanceof Statement statement) {
            return parts(statement);
        } else if (node instanceof Initializer.Braced braced) {
            return braced.items();
        } else if (node instanceof Statement.Declarator declarator) {
            return join(declarator.sizes(), declarator.initializer().stream().toList());
        } else if (node instanceof FunctionDefinition function) {
            return join(function.parameterSizes(), List.of(function.body()));
        }
        return List.of();
    }

    private static List<? extends Node> parts(Statement statement) {
        if (statement instanceof Statement.ExpressionStatement simple) {
            return List.of(simple.expression());
        } else if (statement instanceof Statement.Compound block) {
            return block.items();
        } else if (statement instanceof Statement.Declaration declaration) {
            return join(declaration.sizes(), declaration.declarators());
        } else if (statement instanceof Statement.If choice) {
            return join(
                    List.of(choice.condition(), choice.then()),
                    choice.otherwise().stream().toList());
        } else if (statement instanceof Statement.Switch choice) {
            return List.of(choice.value(), choice.body());
        } else if (statement instanceof Statement.Labeled labeled) {
            return List.of(labeled.body());
        } else if (statement instanceof Statement.While loop) {
            return List.of(loop.condition(), loop.body());
        } else if (statement instanceof Statement.DoWhile loop) {
            return List.of(loop.body(), loop.condition());
        } else if (statement instanceof Statement.For loop) {
            List<Expression> clauses = Stream.concat(loop.condition().stream(), loop.step().stream())
                    .toList();
            return join(List.of(loop.start()), join(clauses, List.of(loop.body())));
        } else if (statement instanceof Statement.ComputedGoto jump) {
            return List.of(jump.target());
        } else if (statement instanceof Statement.Return leave) {
            return leave.value().stream().toList();
        } else if (statement instanceof Statement.Asm asm) {
            return join(asm.outputs(), asm.inputs());
        } else if (statement instanceof Statement.NestedFunction nested) {
            return List.of(nested.definition());
        }
        return List.of();
    }

    private static List<Node> join(List<? extends Node> front, List<? extends Node> back) {
        return Stream.<Node>concat(front.stream(), back.stream()).toList();
    }
}
