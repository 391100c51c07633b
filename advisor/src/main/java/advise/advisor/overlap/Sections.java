package advise.advisor.overlap;

import advise.model.Place;
import advise.units.Edge;
import advise.units.Piece;
import advise.units.RegionGraph;
import advise.units.SideEffect;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Grows one group of tasks from its first seed, through the pieces in their order.
 *
 * <p>A piece that depends on no member is either the seed of the next member, or left to the thread that starts the
 * tasks. One that depends on the latest member alone joins it, with all between. Any other ends the group. So members
 * are contiguous code, and no path of dependences leads from one to another, but through a total that they all add to.
 */
final class Sections {

    /** The pieces from {@code first} to {@code last}, around the one that makes them worth a task. */
    record Member(Piece seed, int first, int last) {
        boolean holds(Piece piece) {
            return first <= piece.id() && piece.id() <= last;
        }
    }

    private final RegionGraph graph;
    private final List<Piece> pieces;
    private final Precedence precedence;
    private final List<Member> members = new ArrayList<>();
    private final Map<Integer, Integer> owners = new HashMap<>();

    Sections(RegionGraph graph, Precedence precedence, Piece first, Predicate<Piece> isSeed) {
        this.graph = graph;
        this.precedence = precedence;
        pieces = graph.pieces();
        boolean open = start(first);
        int next = open ? latest().last() + 1 : pieces.size();
        while (next < pieces.size() && take(pieces.get(next), isSeed)) {
            next = Math.max(next, latest().last()) + 1;
        }
        if (open) {
            trim();
        }
    }

    List<Member> members() {
        return members;
    }

    private Member latest() {
        return members.get(members.size() - 1);
    }

    private boolean take(Piece piece, Predicate<Piece> isSeed) {
        Set<Integer> needed = membersBefore(piece);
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
        if (graph.leaves(seed) || mayEnd(seed) || linesDepend(seed)) {
            return false;
        }
        int last = seed.id();
        while (last + 1 < pieces.size() && completes(seed, pieces.get(last + 1))) {
            Piece rest = pieces.get(++last);
            if (!addsToTotal(rest) && (!membersBefore(rest).isEmpty() || overwritesInput(rest))) {
                return false;
            }
        }
        int first = seed.id();
        while (first > 1 && !owners.containsKey(first - 1) && prepares(pieces.get(first - 1), seed)) {
            first--;
        }
        members.add(new Member(seed, first, first - 1));
        extendTo(last);
        return true;
    }

    /** Whether the piece is an earlier part of the seed's statement, such as an argument or the start of a {@code for}. */
    private static boolean prepares(Piece piece, Piece seed) {
        Comparator<Place> order = Comparator.comparingInt(Place::line).thenComparingInt(Place::column);
        return seed.kind() == Piece.Kind.LOOP
                ? piece.kind() != Piece.Kind.LOOP
                        && piece.start().file() == seed.start().file()
                        && order.compare(seed.start(), piece.start()) < 0
                        && order.compare(piece.start(), seed.end()) < 0
                : piece.statement() == seed.statement();
    }

    /** Whether all that ties the piece to the members is a total, which they use only to update it in the same way. */
    private boolean addsToTotal(Piece rest) {
        Optional<Accumulation> update = precedence.accumulation(rest.id());
        return update.isPresent()
                && owners.keySet().stream()
                        .allMatch(id -> !update.get().isTouchedBy(pieces.get(id))
                                || precedence.accumulation(id).equals(update))
                && needs(rest).allMatch(id -> precedence.accumulation(id).equals(update))
                && precedence.edges(rest).stream()
                        .allMatch(edge -> precedence.commutes(edge) || !owners.containsKey(Precedence.earlier(edge)));
    }

    /** The updates of the totals that several members add to. */
    List<Piece> updates() {
        return owners.keySet().stream()
                .filter(id -> precedence.accumulation(id).isPresent()
                        && owners.keySet().stream()
                                .anyMatch(other -> !Objects.equals(owners.get(other), owners.get(id))
                                        && precedence.accumulation(other).equals(precedence.accumulation(id))))
                .sorted()
                .map(pieces::get)
                .toList();
    }

    /** Members are reported as lines, so all else on the lines of two must be independent too, such as their arguments. */
    private boolean linesDepend(Piece seed) {
        List<Piece> own = precedence.onLinesOf(seed);
        var reached = new BitSet();
        for (Member member : members) {
            if (!own.contains(member.seed())) {
                reached.set(member.first(), member.last() + 1);
                precedence.onLinesOf(member.seed()).forEach(piece -> reached.set(piece.id()));
                precedence.onLinesOf(pieces.get(member.last())).forEach(piece -> reached.set(piece.id()));
            }
        }
        for (int id = reached.nextSetBit(0);
                id >= 0 && id <= own.get(own.size() - 1).id();
                id++) {
            boolean completes = pieces.get(id).statement() == seed.statement();
            if (precedence.edges(pieces.get(id)).stream()
                    .anyMatch(edge ->
                            reached.get(Precedence.earlier(edge)) && !(completes && precedence.commutes(edge)))) {
                reached.set(id);
            }
        }
        return own.stream().anyMatch(piece -> reached.get(piece.id()));
    }

    private boolean completes(Piece seed, Piece next) {
        boolean usesOtherCall = precedence.edges(next).stream()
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
                .anyMatch(other -> !Collections.disjoint(rest.writes(), other.reads())
                        || !Collections.disjoint(rest.writes(), other.writes()));
    }

    /** Gives back the start of a line or of an {@code if} whose rest the last member could not take. */
    private void trim() {
        Member member = latest();
        List<Piece> own = precedence.onLinesOf(member.seed());
        int last = member.last();
        while (last > own.get(own.size() - 1).id()
                && last + 1 < pieces.size()
                && (precedence.onLinesOf(pieces.get(last)).contains(pieces.get(last + 1))
                        || !graph.alwaysFollows(member.seed(), pieces.get(last + 1)))) {
            owners.remove(last--);
        }
        members.set(members.size() - 1, new Member(member.seed(), member.first(), last));
    }

    private void extendTo(int last) {
        Member member = latest();
        IntStream.rangeClosed(member.last() + 1, last).forEach(id -> owners.put(id, members.size() - 1));
        members.set(members.size() - 1, new Member(member.seed(), member.first(), last));
    }

    private Set<Integer> membersBefore(Piece piece) {
        return needs(piece).map(owners::get).collect(Collectors.toSet());
    }

    /** The members' pieces that must come before this one. A total needs all its updates, not only the latest. */
    private Stream<Integer> needs(Piece piece) {
        return Stream.concat(
                precedence.edges(piece).stream().map(Precedence::earlier).filter(owners::containsKey),
                owners.keySet().stream()
                        .filter(id -> precedence
                                .accumulation(id)
                                .filter(update -> update.isTouchedBy(piece))
                                .isPresent()));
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
                        || !membersBefore(piece).isEmpty())
                .findFirst()
                .filter(piece -> !isLoopControl(piece)
                        && members.stream().allMatch(member -> graph.alwaysFollows(member.seed(), piece)));
    }
}
