package advise.advisor.overlap;

import advise.units.Edge;
import advise.units.Piece;
import advise.units.RegionGraph;
import advise.units.SideEffect;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Grows one group of tasks from its first seed, through the pieces in their order.
 *
 * <p>A piece that depends on no member is either the seed of the next member, or left to the thread that starts the
 * tasks. One that depends on the latest member alone joins it, with all between. Any other ends the group. So members
 * are contiguous code, and no path of dependences leads from one to another.
 */
final class Sections {
    private static final int NOBODY = -1;

    /** The pieces from {@code first} to {@code last}, around the one that makes them worth a task. */
    record Member(Piece seed, int first, int last) {}

    private final RegionGraph graph;
    private final List<Piece> pieces;
    private final List<List<Edge>> neighbours;
    private final List<Member> members = new ArrayList<>();
    private final Map<Integer, Integer> owners = new HashMap<>();
    private final Set<Integer> sums = new TreeSet<>();

    /** {@code neighbours} holds, for each piece, its edges to and from earlier pieces. */
    Sections(RegionGraph graph, List<List<Edge>> neighbours, Piece first, Predicate<Piece> isSeed) {
        this.graph = graph;
        this.neighbours = neighbours;
        pieces = graph.pieces();
        boolean open = start(first);
        int next = open ? latest().last() + 1 : pieces.size();
        while (next < pieces.size() && take(pieces.get(next), isSeed)) {
            next = Math.max(next, latest().last()) + 1;
        }
    }

    List<Member> members() {
        return members;
    }

    /** The variables to which several members add. */
    Set<Integer> sums() {
        return sums;
    }

    private Member latest() {
        return members.get(members.size() - 1);
    }

    private boolean take(Piece piece, Predicate<Piece> isSeed) {
        Set<Integer> needed = membersBefore(piece, edge -> true);
        if (needed.isEmpty() && isSeed.test(piece)) {
            return members.stream().allMatch(member -> graph.ranTogether(member.seed(), piece)) && start(piece);
        }
        if (graph.leaves(piece) || mayEnd(piece) || !graph.mayFollow(latest().seed(), piece)) {
            return false;
        }
        if (needed.equals(Set.of(members.size() - 1)) && !isLoopControl(piece)) {
            extendTo(piece.id());
            return true;
        }
        return needed.isEmpty();
    }

    /** The member takes in the rest of the seed's statement, unless that holds a further call or leaves the region. */
    private boolean start(Piece seed) {
        if (graph.leaves(seed) || mayEnd(seed)) {
            return false;
        }
        int last = seed.id();
        Set<Integer> added = new HashSet<>();
        while (last + 1 < pieces.size() && completes(seed, pieces.get(last + 1))) {
            Piece rest = pieces.get(++last);
            if (!membersBefore(rest, edge -> !isSum(edge)).isEmpty() || overwritesInput(rest)) {
                return false;
            }
            if (!membersBefore(rest, this::isSum).isEmpty()) {
                added.add(rest.sum());
            }
        }
        sums.addAll(added);
        members.add(new Member(seed, seed.id(), seed.id() - 1));
        extendTo(last);
        return true;
    }

    private boolean completes(Piece seed, Piece next) {
        boolean usesOtherCall = neighbours.get(next.id()).stream()
                .anyMatch(edge -> edge.cause() instanceof Edge.Result && edge.from() != seed.id());
        return next.kind() == Piece.Kind.STEP
                && next.statement() == seed.statement()
                && !usesOtherCall
                && !graph.leaves(next);
    }

    /** A result is stored whenever its task ends, and so must not be something that another member uses. */
    private boolean overwritesInput(Piece rest) {
        return owners.keySet().stream()
                .map(pieces::get)
                .anyMatch(other -> rest.writes().stream()
                        .anyMatch(variable -> (other.reads().contains(variable)
                                        || other.writes().contains(variable))
                                && !(other.sum() == variable && rest.sum() == variable)));
    }

    private boolean isSum(Edge edge) {
        return edge.cause() instanceof Edge.Scalar scalar
                && pieces.get(edge.from()).sum() == scalar.variable()
                && pieces.get(edge.to()).sum() == scalar.variable();
    }

    private void extendTo(int last) {
        Member member = latest();
        IntStream.rangeClosed(member.last() + 1, last).forEach(id -> owners.put(id, members.size() - 1));
        members.set(members.size() - 1, new Member(member.seed(), member.first(), last));
    }

    /** A guarded sum holds something of every member, so whatever reads it needs them all. */
    private Set<Integer> membersBefore(Piece piece, Predicate<Edge> counts) {
        Set<Integer> needed = neighbours.get(piece.id()).stream()
                .filter(counts)
                .map(edge -> owners.getOrDefault(Math.min(edge.from(), edge.to()), NOBODY))
                .collect(Collectors.toCollection(HashSet::new));
        if (piece.reads().stream().anyMatch(variable -> sums.contains(variable) && piece.sum() != variable)) {
            needed.addAll(owners.values());
        }
        needed.remove(NOBODY);
        return needed;
    }

    private boolean mayEnd(Piece piece) {
        return graph.effects(piece).stream().anyMatch(effect -> effect.kind() == SideEffect.Kind.NO_RETURN);
    }

    /** The step of a {@code for} runs after the body and stands before it. */
    private boolean isLoopControl(Piece piece) {
        return piece.start().line() < latest().seed().start().line()
                || graph.loop()
                        .filter(loop -> loop.loop().tests().contains(piece.block()))
                        .isPresent();
    }

    /** The first piece after the members that must wait for one of them, if every path from them leads to it. */
    Optional<Piece> join() {
        return pieces.subList(latest().last() + 1, pieces.size()).stream()
                .filter(piece -> graph.leaves(piece)
                        || mayEnd(piece)
                        || isLoopControl(piece)
                        || !membersBefore(piece, edge -> true).isEmpty())
                .findFirst()
                .filter(piece -> !isLoopControl(piece)
                        && members.stream().allMatch(member -> graph.alwaysFollows(member.seed(), piece)));
    }
}
