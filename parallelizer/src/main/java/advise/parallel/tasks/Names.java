package advise.parallel.tasks;

import advise.c.syntax.CType;
import advise.c.syntax.Expression;
import advise.c.syntax.Node;
import advise.c.syntax.Statement;
import advise.c.syntax.Symbol;
import advise.c.syntax.TokenRange;
import advise.source.Nodes;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What some syntax does with the function's own variables. */
final class Names {
    private Names() {}

    static TokenRange range(List<? extends Node> nodes) {
        return nodes.get(0).range().through(nodes.get(nodes.size() - 1).range());
    }

    static <T extends Node> Stream<T> all(List<? extends Node> nodes, Class<T> kind) {
        return nodes.stream().flatMap(node -> Nodes.all(node, kind));
    }

    /** The automatic variables that are named or declared, in the order written. */
    static List<Symbol.Variable> variables(List<? extends Node> nodes) {
        return all(nodes, Node.class)
                .flatMap(node -> symbol(node).stream())
                .flatMap(symbol -> symbol instanceof Symbol.Variable variable ? Stream.of(variable) : Stream.empty())
                .filter(variable -> variable.storage() == Symbol.Storage.AUTOMATIC)
                .distinct()
                .toList();
    }

    private static Optional<Symbol> symbol(Node node) {
        return node instanceof Expression.Name name
                ? Optional.of(name.symbol())
                : node instanceof Statement.Declarator declarator ? Optional.of(declarator.symbol()) : Optional.empty();
    }

    static Stream<Expression.Name> uses(Node node, Symbol symbol) {
        return Nodes.all(node, Expression.Name.class)
                .filter(name -> name.symbol().equals(symbol));
    }

    /** Whether the variable or a part of it is initialized or assigned by its name. */
    static boolean writes(List<? extends Node> nodes, Symbol variable) {
        return all(nodes, Node.class)
                .anyMatch(node -> node instanceof Statement.Declarator declarator
                        ? declarator.symbol().equals(variable)
                                && declarator.initializer().isPresent()
                        : target(node).flatMap(Names::root).equals(Optional.of(variable)));
    }

    /** What the node assigns, if it is an assignment of any form. */
    static Optional<Expression> target(Node node) {
        return node instanceof Expression.Assignment assignment
                ? Optional.of(assignment.left())
                : node instanceof Expression.IncDec step ? Optional.of(step.operand()) : Optional.empty();
    }

    /** The variable of which the lvalue is a part, unless a pointer leads to it. */
    static Optional<Symbol> root(Expression lvalue) {
        return lvalue instanceof Expression.Name name
                ? Optional.of(name.symbol())
                : whole(lvalue).flatMap(Names::root);
    }

    /** The object of which the expression picks a part. */
    static Optional<Expression> whole(Node part) {
        if (part instanceof Expression.Wrapper wrapper) {
            return Optional.of(wrapper.inner());
        }
        if (part instanceof Expression.Subscript element && !(element.base().type() instanceof CType.Pointer)) {
            return Optional.of(element.base());
        }
        if ((part instanceof Expression.Member member && !member.arrow()) || part instanceof Expression.ComplexPart) {
            return Optional.of(((Expression.OnOperand) part).operand());
        }
        return Optional.empty();
    }
}
