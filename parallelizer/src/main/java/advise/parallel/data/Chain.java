package advise.parallel.data;

import static java.util.stream.Collectors.toSet;

import advise.c.syntax.CType;
import advise.c.syntax.Expression;
import advise.c.syntax.Node;
import advise.c.syntax.Symbol;
import advise.parallel.draft.Assigned;
import advise.source.Nodes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * A variable with the subscripts, members and dereferences that one expression applies to it.
 *
 * @param links the variable, then each longer expression
 */
record Chain(List<Link> links) {
    record Link(Expression expression, List<String> steps) {}

    /** The longest chains in a node that start from a variable. */
    static List<Chain> in(Node node, Symbol.Variable root) {
        Map<Integer, Chain> longest = new TreeMap<>();
        Nodes.all(node, Expression.class)
                .flatMap(expression -> of(expression).stream())
                .filter(chain -> Assigned.is(chain.links.get(0).expression(), root))
                .forEach(chain ->
                        longest.putIfAbsent(chain.links.get(0).expression().first(), chain));
        Set<Integer> addressed = Nodes.all(node, Expression.AddressOf.class)
                .map(address -> address.operand().unwrapped())
                .map(Node::last)
                .collect(toSet());
        return longest.values().stream()
                .map(chain -> addressed.contains(chain.last().expression().last()) ? chain.withoutLastElement() : chain)
                .toList();
    }

    private static Optional<Chain> of(Expression wrapped) {
        Expression expression = wrapped.unwrapped();
        if (expression instanceof Expression.Name) {
            return Optional.of(new Chain(List.of(new Link(expression, List.of()))));
        } else if (expression instanceof Expression.Subscript element) {
            return of(element.base()).map(chain -> chain.then(expression, true, List.of()));
        } else if (expression instanceof Expression.Dereference target) {
            return of(target.operand()).map(chain -> chain.then(expression, true, List.of()));
        }
        return expression instanceof Expression.Member member
                ? of(member.operand())
                        .map(chain -> chain.then(
                                expression,
                                member.arrow(),
                                List.of(member.field().name())))
                : Optional.empty();
    }

    private Chain then(Expression expression, boolean follows, List<String> member) {
        List<String> steps = new ArrayList<>(last().steps());
        if (follows && last().expression().type() instanceof CType.Pointer) {
            steps.add(Route.DEREFERENCE);
        }
        steps.addAll(member);
        return new Chain(Stream.concat(links.stream(), Stream.of(new Link(expression, List.copyOf(steps))))
                .toList());
    }

    /** The address of an element leads to its neighbours too. */
    private Chain withoutLastElement() {
        return last().expression() instanceof Expression.Subscript
                        || last().expression() instanceof Expression.Dereference
                ? new Chain(links.subList(0, links.size() - 1))
                : this;
    }

    Link last() {
        return links.get(links.size() - 1);
    }

    /** Whether it is the data at these steps, a part of that, or a pointer to it. */
    boolean covers(List<String> steps) {
        return Route.startsWith(last().steps(), steps)
                || Stream.concat(last().steps().stream(), Stream.of(Route.DEREFERENCE))
                        .toList()
                        .equals(steps);
    }

    /** Whether the data at these steps can be reached from it. */
    boolean leadsTo(List<String> steps) {
        return Route.startsWith(steps, last().steps());
    }

    /** The links that are the same object in every iteration, and go no further than these steps. */
    List<Link> fixed(List<String> steps, Assigned assigned) {
        return links.stream()
                .takeWhile(link -> Route.startsWith(steps, link.steps())
                        && !(link.expression() instanceof Expression.Subscript element
                                && !assigned.isInvariant(element.index())))
                .toList();
    }
}
