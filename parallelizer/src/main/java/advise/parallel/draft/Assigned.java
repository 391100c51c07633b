package advise.parallel.draft;

import advise.c.syntax.BinaryOperator;
import advise.c.syntax.CType;
import advise.c.syntax.Constants;
import advise.c.syntax.Expression;
import advise.c.syntax.Node;
import advise.c.syntax.Symbol;
import advise.flow.CallGraph;
import advise.model.Site;
import advise.profile.Program;
import advise.source.Nodes;
import java.util.Optional;
import java.util.stream.Stream;

/** What a loop assigns, and so which expressions have the same value before it and all through it. */
public record Assigned(LoopCode loop) {
    /** The operands of all assignments, increments and decrements in a node. */
    public static Stream<Expression> targets(Node node) {
        return Nodes.all(node, Expression.class).flatMap(part -> target(part).stream());
    }

    public static Optional<Expression> target(Expression expression) {
        if (expression instanceof Expression.Assignment assignment) {
            return Optional.of(assignment.left().unwrapped());
        }
        return expression instanceof Expression.IncDec step
                ? Optional.of(step.operand().unwrapped())
                : Optional.empty();
    }

    public static Optional<Symbol.Variable> variable(Expression expression) {
        return expression.unwrapped() instanceof Expression.Name name
                        && name.symbol() instanceof Symbol.Variable variable
                ? Optional.of(variable)
                : Optional.empty();
    }

    public static boolean is(Expression expression, Symbol symbol) {
        return variable(expression).filter(symbol::equals).isPresent();
    }

    public static boolean assigns(Node node, Symbol symbol) {
        return targets(node).anyMatch(target -> is(target, symbol));
    }

    public static boolean mentions(Node node, Symbol symbol) {
        return Nodes.all(node, Expression.Name.class)
                .anyMatch(name -> name.symbol().equals(symbol));
    }

    /** Whether it is arithmetic on such variables and constants. It then reads no other memory, and cannot trap. */
    public boolean isInvariant(Expression expression) {
        return Nodes.all(expression, Expression.class).allMatch(part -> {
            if (part instanceof Expression.Name name) {
                return !(name.symbol() instanceof Symbol.Variable variable) || keeps(variable);
            } else if (part instanceof Expression.Binary binary) {
                boolean divides =
                        binary.operator() == BinaryOperator.DIVIDE || binary.operator() == BinaryOperator.REMAINDER;
                return !divides || Constants.fold(binary.right()).orElse(0) > 0;
            }
            return part instanceof Expression.Literal
                    || part instanceof Expression.Wrapper
                    || part instanceof Expression.Unary
                    || part instanceof Expression.Cast
                    || part instanceof Expression.Conditional
                    || part instanceof Expression.SizeOf;
        });
    }

    /** Whether the variable is declared outside the loop, and nothing in the loop can assign it. */
    public boolean keeps(Symbol.Variable variable) {
        if (loop.statement().range().contains(variable.token()) || assigns(loop.statement(), variable)) {
            return false;
        }
        return variable.type() instanceof CType.Array
                || variable.type().qualifiers().isConst()
                || isUnaliased(variable)
                || isUntouchedGlobal(variable);
    }

    /** Whether it is a local variable that no pointer can lead to. */
    public boolean isUnaliased(Symbol.Variable variable) {
        return variable.storage() == Symbol.Storage.AUTOMATIC
                && variable.type().isScalar()
                && Nodes.all(loop.function(), Expression.AddressOf.class)
                        .noneMatch(address -> is(address.operand(), variable));
    }

    private boolean isUntouchedGlobal(Symbol.Variable variable) {
        Program program = loop.context().project().program();
        return variable.storage() == Symbol.Storage.STATIC
                && program.units().stream()
                        .flatMap(unit -> unit.variables().stream())
                        .noneMatch(other -> other.addressTaken()
                                && !CallGraph.automatic(other)
                                && other.name().equals(variable.name()))
                && loop.reach()
                        .sites()
                        .map(program::site)
                        .noneMatch(site -> site.kind() == Site.Kind.WRITE
                                && site.shape() == Site.Shape.WHOLE
                                && site.name().equals(variable.name()));
    }
}
