package advise.analysis.effects;

import advise.analysis.pointers.CallSite;
import advise.analysis.pointers.PointsTo;
import advise.flow.Expressions;
import advise.model.Expr;
import advise.model.Field;
import advise.model.Instruction;
import advise.model.Place;
import advise.profile.Ref;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The calls of a recursion over a linked structure are apart because each keeps to the nodes below its own. This finds
 * where one does not: it writes a fixed member of another such node, through a link of its own node that the recursion
 * never follows, such as the one to its parent. Nothing then keeps two calls from the same bytes.
 */
public final class StrayWrites {
    /**
     * One such write.
     *
     * @param path the data, from the node on
     * @param place where the path is followed
     * @param write where it is written, which may be in a callee
     */
    public record Stray(String path, Ref function, Place place, Spot write) {}

    /** A parameter that holds the node of the call. */
    private record Node(Ref function, int position) {}

    private final Effects effects;
    private final Set<Field> followed = new HashSet<>();
    private final Set<Node> seen = new HashSet<>();
    private final List<Stray> found = new ArrayList<>();

    private StrayWrites(Effects effects) {
        this.effects = effects;
    }

    /** Those of the recursive calls in a function. */
    public static List<Stray> of(Ref function, Effects effects) {
        var search = new StrayWrites(effects);
        Code code = effects.code(function);
        List<Node> nodes = new ArrayList<>();
        for (CallSite call : effects.pointsTo().callsWithin(function)) {
            for (Ref callee : callees(call)) {
                for (int at = 0;
                        at < call.arguments().size() && effects.reach(callee).contains(function);
                        at++) {
                    List<Field> links = links(call.arguments().get(at), code, new HashSet<>())
                            .toList();
                    search.followed.addAll(links);
                    nodes.addAll(links.isEmpty() ? List.of() : List.of(new Node(callee, at)));
                }
            }
        }
        nodes.forEach(search::visit);
        return search.found;
    }

    private static List<Ref> callees(CallSite call) {
        return PointsTo.defined(call.targets().stream()).toList();
    }

    /** The members on the way to a pointer. */
    private static Stream<Field> links(Expr pointer, Code code, Set<Expr> open) {
        if (pointer instanceof Expr.Scalar variable) {
            return open.add(variable)
                    ? values(variable, code).flatMap(value -> links(value, code, open))
                    : Stream.empty();
        }
        Stream<Field> own = pointer instanceof Expr.Member member ? Stream.of(member.field()) : Stream.empty();
        return Stream.concat(own, pointer.operands().stream().limit(1).flatMap(base -> links(base, code, open)));
    }

    private static Stream<Expr> values(Expr.Scalar variable, Code code) {
        return code.graph().function().blocks().stream()
                .flatMap(block -> block.instructions().stream())
                .flatMap(instruction -> instruction instanceof Instruction.Assign assign
                                && assign.target().equals(variable)
                        ? Stream.of(assign.value())
                        : Stream.empty());
    }

    private void visit(Node node) {
        if (!seen.add(node)) {
            return;
        }
        Code code = effects.code(node.function());
        for (Code.Action action : code.actions(code.graph().blocks()).toList()) {
            Place place =
                    code.unit().statements().get(action.step().statement()).place();
            Stream.concat(
                            action.items().stream(),
                            action.calls().stream().flatMap(call -> effects.passed(call).stream()))
                    .filter(item -> item.touch().write())
                    .forEach(item -> Stream.ofNullable(item.address())
                            .flatMap(address -> paths(address, code, node))
                            .forEach(path -> found.add(new Stray(path, node.function(), place, item.spot()))));
            for (OutsideCalls call : action.calls()) {
                List<Expr> arguments = call.site().arguments();
                for (int at = 0; at < arguments.size(); at++) {
                    for (Ref callee : isNode(arguments.get(at), code, node) ? callees(call.site()) : List.<Ref>of()) {
                        visit(new Node(callee, at));
                    }
                }
            }
        }
    }

    /** The address as it is written, if it is in a stray node and has no subscript. */
    private Stream<String> paths(Expr address, Code code, Node node) {
        List<Expr.Member> part = members(address);
        Expr pointer =
                Expressions.unconverted(part.isEmpty() ? address : part.get(0).base());
        return (pointer instanceof Expr.Scalar variable ? values(variable, code) : Stream.of(pointer))
                .map(value -> Expressions.unconverted(value) instanceof Expr.Memory load
                        ? members(load.address())
                        : List.<Expr.Member>of())
                .filter(link -> !link.isEmpty()
                        && !part.isEmpty()
                        && isStray(link, part.get(0).field())
                        && isNode(link.get(0).base(), code, node))
                .map(link -> code.unit()
                                .variables()
                                .get(code.graph().function().parameters().get(node.position()))
                                .name()
                        + spell(link)
                        + spell(part));
    }

    private boolean isStray(List<Expr.Member> link, Field part) {
        return link.get(0).field().owner() == part.owner()
                && followed.stream().anyMatch(field -> field.owner() == part.owner())
                && !followed.contains(link.get(link.size() - 1).field());
    }

    private static boolean isNode(Expr pointer, Code code, Node node) {
        return Expressions.unconverted(pointer) instanceof Expr.Scalar variable
                && code.parameterBehind(variable) == node.position();
    }

    /** Those that an address ends with, outermost first. */
    private static List<Expr.Member> members(Expr address) {
        List<Expr.Member> members = new ArrayList<>();
        for (Expr rest = address; rest instanceof Expr.Member member; rest = member.base()) {
            members.add(0, member);
        }
        return members;
    }

    private static String spell(List<Expr.Member> members) {
        return "->" + String.join(".", members.stream().map(Expr.Member::name).toList());
    }
}
