package advise.advisor.overlap;

import advise.flow.DefiniteAssignment;
import advise.flow.LoopGraph;
import advise.model.Place;
import advise.model.Variable;
import advise.units.Edge;
import advise.units.Piece;
import advise.units.RegionGraph;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The further edges under which stages follow each other in the source. Only two things may move: a call, ahead of the
 * rest of its statement; and the tail, the last code of an iteration where that feeds the first stage of the next.
 */
final class SourceOrder {
    /** A share of the loop's work. */
    private static final double LIGHT = 0.01;

    private static final Comparator<Place> PLACES =
            Comparator.comparingInt(Place::line).thenComparingInt(Place::column);

    private final RegionGraph graph;
    private final LoopGraph loop;
    private final List<Piece> pieces;
    private final Set<Integer> tail = new HashSet<>();
    private final Set<Integer> carried = new TreeSet<>();
    private final List<Edge> edges = new ArrayList<>();

    /** {@code early} accepts the pieces that are in the first stage when code may move freely. */
    SourceOrder(RegionGraph graph, List<Edge> dependences, Predicate<Piece> early) {
        this.graph = graph;
        loop = graph.loop().orElseThrow();
        pieces = graph.pieces().subList(1, graph.pieces().size());
        findTail(dependences, early);
        List<List<Piece>> statements = statements();
        statements.forEach(this::orderWithin);
        orderAmong(statements);
        keepLightStartFirst(statements, early);
        pieces.stream()
                .filter(piece -> isRotated(piece) || (graph.mayLeaveAfter(piece) && !graph.isOnWayOut(piece)))
                .forEach(piece -> add(piece.id(), 0, 1));
        findCarried();
    }

    List<Edge> edges() {
        return edges;
    }

    boolean isRotated(Piece piece) {
        return tail.contains(piece.id());
    }

    /** The variables outside memory whose values go from one iteration to another, or out of the loop from any. */
    Set<Integer> carried() {
        return carried;
    }

    /** Whether an iteration can run the piece and then end the loop. */
    boolean precedesExit(Piece piece) {
        return isRotated(piece)
                || pieces.stream()
                        .anyMatch(exit -> !isRotated(exit)
                                && exit.id() >= piece.id()
                                && graph.mayFollow(piece, exit)
                                && graph.mayLeaveAfter(exit));
    }

    /** The clauses of a {@code for} and the test of a {@code do} always belong to it. */
    private void findTail(List<Edge> dependences, Predicate<Piece> early) {
        int end = pieces.size();
        int start = end;
        while (start > 0 && early.test(pieces.get(start - 1))) {
            start--;
        }
        int first = start + 1;
        Set<Integer> feeding = new HashSet<>();
        for (int known = -1; known < feeding.size(); ) {
            known = feeding.size();
            dependences.stream()
                    .filter(edge -> edge.from() >= first && (edge.to() < first || feeding.contains(edge.to())))
                    .forEach(edge -> feeding.add(edge.from()));
        }
        int from = feeding.stream().mapToInt(id -> id - 1).min().orElse(end);
        while (start > 0 && from > start && from < end && !opensTail(from)) {
            from--;
        }
        boolean whole = start > 0 && from < end && opensTail(from);
        pieces.subList(whole ? from : end, end).forEach(piece -> tail.add(piece.id()));
        pieces.stream().filter(this::isClause).forEach(piece -> tail.add(piece.id()));
    }

    private boolean opensTail(int index) {
        Piece piece = pieces.get(index);
        return !isOneStatement(pieces.get(index - 1), piece) && graph.dominates(piece, pieces.get(pieces.size() - 1));
    }

    private boolean isClause(Piece piece) {
        boolean test = loop.loop().tests().contains(piece.block())
                && piece.start().equals(lastOf(piece.block()).start());
        return switch (loop.loop().form()) {
            case DO -> test;
            case FOR ->
                !test
                        && pieces.stream()
                                .anyMatch(earlier -> earlier.id() < piece.id()
                                        && earlier.block() == loop.loop().body()
                                        && PLACES.compare(piece.start(), earlier.start()) < 0);
            default -> false;
        };
    }

    private Piece lastOf(int block) {
        return pieces.stream()
                .filter(piece -> piece.block() == block)
                .reduce((earlier, later) -> later)
                .orElseThrow();
    }

    private List<List<Piece>> statements() {
        List<List<Piece>> statements = new ArrayList<>();
        for (Piece piece : pieces.stream().filter(piece -> !isRotated(piece)).toList()) {
            List<Piece> last = statements.isEmpty() ? List.of() : statements.get(statements.size() - 1);
            if (last.isEmpty() || !isOneStatement(last.get(last.size() - 1), piece)) {
                last = new ArrayList<>();
                statements.add(last);
            }
            last.add(piece);
        }
        return statements;
    }

    /** So is all that one macro gave, and an inner loop with its first clause. */
    private static boolean isOneStatement(Piece earlier, Piece later) {
        return earlier.start().equals(later.start())
                || (later.kind() == Piece.Kind.LOOP && PLACES.compare(later.start(), earlier.start()) <= 0);
    }

    /** The calls that can be taken out come first, and the rest is one cycle. */
    private void orderWithin(List<Piece> statement) {
        boolean plain = statement.stream()
                .allMatch(piece -> piece.block() == statement.get(0).block()
                        && piece.statement() == statement.get(0).statement()
                        && piece.guards().isEmpty());
        Map<Boolean, List<Piece>> calls = statement.stream()
                .collect(Collectors.partitioningBy(
                        piece -> plain && graph.callOf(piece).isPresent()));
        List<Piece> rest = calls.getOrDefault(false, List.of());
        statement.clear();
        statement.addAll(calls.getOrDefault(true, List.of()));
        statement.addAll(rest);
        for (int at = 1; at < statement.size(); at++) {
            add(statement.get(at - 1).id(), statement.get(at).id(), 0);
        }
        if (rest.size() > 1) {
            add(rest.get(rest.size() - 1).id(), rest.get(0).id(), 0);
        }
    }

    /** Each statement follows the nearest ones that can run before it. */
    private void orderAmong(List<List<Piece>> statements) {
        for (int at = 0; at < statements.size(); at++) {
            Piece first = statements.get(at).get(0);
            List<Piece> nearest = new ArrayList<>();
            for (int before = at - 1; before >= 0; before--) {
                Piece last = statements.get(before).get(statements.get(before).size() - 1);
                if (graph.mayFollow(last, first) && nearest.stream().noneMatch(known -> graph.mayFollow(last, known))) {
                    nearest.add(last);
                    add(last.id(), first.id(), 0);
                }
            }
        }
    }

    /** What is cheap and comes before all heavy work stays in the first stage, where it may test for errors and feed the tail. */
    private void keepLightStartFirst(List<List<Piece>> statements, Predicate<Piece> early) {
        double added = 0;
        for (List<Piece> statement : statements.stream()
                .filter(found -> !graph.isOnWayOut(found.get(0)))
                .toList()) {
            added += statement.stream()
                    .filter(early.negate())
                    .mapToDouble(Piece::work)
                    .sum();
            if (added > LIGHT * graph.work()) {
                return;
            }
            statement.forEach(piece -> add(piece.id(), 0, 1));
        }
    }

    /** One ordered stage must make all assignments to such a variable. */
    private void findCarried() {
        var assignment = new DefiniteAssignment(loop, inner -> false);
        Set<Integer> exposed = assignment.exposedReads().keySet();
        BitSet always = assignment.byEveryIteration();
        writers().forEach((variable, writers) -> {
            boolean feedsTail = writers.stream().anyMatch(writer -> !isRotated(writer))
                    && pieces.stream()
                            .anyMatch(piece -> isRotated(piece) && piece.reads().contains(variable));
            boolean outer = !loop.declares(variable);
            if (feedsTail
                    || (outer && exposed.contains(variable))
                    || (outer
                            && graph.isLiveAfter(variable)
                            && (!always.get(variable) || writers.stream().anyMatch(this::precedesExit)))) {
                carried.add(variable);
                for (int at = 0; at < writers.size(); at++) {
                    add(
                            writers.get(at).id(),
                            writers.get((at + 1) % writers.size()).id(),
                            1);
                }
            }
        });
    }

    /** The pieces that assign each named variable outside memory. */
    Map<Integer, List<Piece>> writers() {
        Map<Integer, List<Piece>> writers = new TreeMap<>();
        for (Piece piece : pieces) {
            Stream<Integer> named = piece.writes().stream()
                    .filter(variable -> graph.unit().variables().get(variable).storage() != Variable.Storage.TEMPORARY);
            named.forEach(variable ->
                    writers.computeIfAbsent(variable, key -> new ArrayList<>()).add(piece));
        }
        return writers;
    }

    private void add(int from, int to, long distance) {
        edges.add(new Edge(from, to, distance, new Edge.Control()));
    }
}
