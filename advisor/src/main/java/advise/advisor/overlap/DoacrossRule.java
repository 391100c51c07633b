package advise.advisor.overlap;

import advise.findings.Doacross;
import advise.findings.Gain;
import advise.model.Unit;
import advise.profile.Dependence;
import advise.units.Edge;
import advise.units.Piece;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds one wait and one post for a counted loop: before the first statement that depends on an earlier iteration, and
 * after the last that a later one depends on. The profile holds only the least distance of a dependence, so the wait is
 * for every iteration at least that much older.
 */
public final class DoacrossRule {
    private DoacrossRule() {}

    public static Optional<Doacross> find(Subject subject, LoopTerms terms) {
        List<Edge> carried = terms.shared(subject.graph())
                .filter(edge -> edge.carried() && !(edge.cause() instanceof Edge.Control))
                .filter(terms.computed().or(terms.reduced()).negate())
                .toList();
        if (!terms.counted()
                || carried.stream().anyMatch(edge -> edge.cause() instanceof Edge.Unseen)
                || carried.stream().noneMatch(edge -> Subject.kind(edge).orElseThrow() == Dependence.Kind.RAW)) {
            return Optional.empty();
        }
        List<Piece> pieces = subject.graph().pieces();
        List<Piece> users = usersOfScalars(carried, pieces);
        Piece source = pieces.get(IntStream.concat(
                        carried.stream().mapToInt(Edge::from), users.stream().mapToInt(Piece::id))
                .max()
                .orElseThrow());
        // A post before the wait would say nothing of the iterations before it.
        Piece waiting = pieces.get(IntStream.concat(
                        carried.stream().mapToInt(Edge::to), users.stream().mapToInt(Piece::id))
                .reduce(source.id(), Math::min));
        List<Long> distances =
                carried.stream().map(Edge::distance).distinct().sorted().toList();
        double ordered = pieces.stream()
                        .filter(piece -> (piece.id() >= waiting.id() && piece.id() <= source.id())
                                || sameStatement(piece, waiting)
                                || sameStatement(piece, source))
                        .mapToDouble(Piece::work)
                        .sum()
                / Math.max(1, subject.graph().work());
        double overlap = 1 - ordered / distances.get(0);
        if (!PipelineRule.overlapsEnough(subject.tally(), overlap)) {
            return Optional.empty();
        }
        double speedup = subject.speedups().doacross(subject.tally(), ordered, distances.get(0));
        return Optional.of(new Doacross(
                distances,
                subject.span(List.of(waiting), ""),
                subject.span(List.of(source), ""),
                overlap,
                terms.roles(),
                terms.advice(),
                new Gain(subject.share(), speedup)));
    }

    /** The threads share a scalar that is carried, so all its uses must lie between the wait and the post. */
    private static List<Piece> usersOfScalars(List<Edge> carried, List<Piece> pieces) {
        Set<Integer> scalars = carried.stream()
                .flatMap(edge ->
                        edge.cause() instanceof Edge.Scalar scalar ? Stream.of(scalar.variable()) : Stream.empty())
                .collect(Collectors.toSet());
        return pieces.stream()
                .filter(piece ->
                        !Collections.disjoint(piece.reads(), scalars) || !Collections.disjoint(piece.writes(), scalars))
                .toList();
    }

    private static boolean sameStatement(Piece one, Piece other) {
        return one.statement() != Unit.NONE && one.statement() == other.statement();
    }
}
