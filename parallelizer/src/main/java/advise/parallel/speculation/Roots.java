package advise.parallel.speculation;

import advise.c.syntax.CType;
import advise.c.syntax.Expression;
import advise.c.syntax.Node;
import advise.c.syntax.Symbol;
import advise.c.syntax.TokenRange;
import advise.parallel.draft.Assigned;
import advise.source.Nodes;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The variables that lvalues are parts of, by members and subscripts alone. */
final class Roots {
    private Roots() {}

    /** None if a pointer is followed. */
    static Optional<Symbol.Variable> of(Expression lvalue) {
        Expression part = lvalue.unwrapped();
        if (part instanceof Expression.Name name && name.symbol() instanceof Symbol.Variable variable) {
            return Optional.of(variable);
        }
        return owner(part).flatMap(Roots::of);
    }

    /** The structure or the array of which the lvalue is a direct part. */
    static Optional<Expression> owner(Expression part) {
        if (part instanceof Expression.Member member && !member.arrow()) {
            return Optional.of(member.operand().unwrapped());
        }
        return part instanceof Expression.Subscript element && element.base().type() instanceof CType.Array
                ? Optional.of(element.base().unwrapped())
                : Optional.empty();
    }

    /** The variables that some code assigns, wholly or in part. */
    static Set<Symbol.Variable> assigned(Node code) {
        return rootsOf(Assigned.targets(code));
    }

    /** The variables to which some code makes a pointer. */
    static Set<Symbol.Variable> addressed(Node code) {
        Set<TokenRange> subscripted = Nodes.all(code, Expression.Subscript.class)
                .map(element -> element.base().unwrapped().range())
                .collect(Collectors.toSet());
        return rootsOf(Stream.concat(
                Nodes.all(code, Expression.AddressOf.class).map(Expression.AddressOf::operand),
                Nodes.all(code, Expression.class)
                        .filter(array -> array.type() instanceof CType.Array
                                && !subscripted.contains(array.unwrapped().range()))));
    }

    private static Set<Symbol.Variable> rootsOf(Stream<Expression> lvalues) {
        return lvalues.flatMap(lvalue -> of(lvalue).stream()).collect(Collectors.toSet());
    }
}
