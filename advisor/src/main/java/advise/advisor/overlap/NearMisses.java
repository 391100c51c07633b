package advise.advisor.overlap;

import static java.util.stream.Collectors.toSet;

import advise.findings.BlockedTasks;
import advise.findings.Blocker;
import advise.findings.TaskGroup;
import advise.units.Edge;
import advise.units.Piece;
import advise.units.RegionGraph;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds neighbours that call one function and share state, or that differ and pass no data from one to the other. */
record NearMisses(Subject subject, Precedence precedence) {
    /** Two seeds that are both {@code taken} by groups are no miss. */
    List<BlockedTasks> among(List<Piece> seeds, Predicate<Piece> taken) {
        RegionGraph graph = subject.graph();
        List<BlockedTasks> found = new ArrayList<>();
        for (int i = 1; i < seeds.size(); i++) {
            Piece later = seeds.get(i);
            Piece earlier = seeds.subList(0, i).stream()
                    .filter(seed -> graph.recurs(seed) && subject.callAlike(seed, later))
                    .reduce((one, other) -> other)
                    .orElse(seeds.get(i - 1));
            boolean steps = earlier.kind() == Piece.Kind.STEP || later.kind() == Piece.Kind.STEP;
            if (!steps && graph.ranTogether(earlier, later) && !(taken.test(earlier) && taken.test(later))) {
                between(earlier, later).ifPresent(found::add);
            }
        }
        return found;
    }

    private Optional<BlockedTasks> between(Piece earlier, Piece later) {
        boolean alike = subject.callAlike(earlier, later);
        List<Blocker> blockers = subject.blockers(edges(earlier, later));
        boolean apart = blockers.stream().noneMatch(one -> one.kind() == Blocker.Kind.RAW)
                && Seeds.isBalanced(List.of(earlier.work(), later.work()));
        if (blockers.isEmpty() || !(alike || apart)) {
            return Optional.empty();
        }
        return Optional.of(new BlockedTasks(
                alike ? TaskGroup.Kind.SPMD : TaskGroup.Kind.MPMD,
                subject.function(),
                List.of(subject.span(earlier), subject.span(later)),
                subject.share(earlier.work() + later.work()),
                blockers));
    }

    /** Those between the lines of the two, or between the pieces themselves if they share a line. */
    private Stream<Edge> edges(Piece earlier, Piece later) {
        List<Piece> laterLines = precedence.onLinesOf(later);
        boolean oneLine = laterLines.contains(earlier);
        Set<Integer> sources = (oneLine ? List.of(earlier) : precedence.onLinesOf(earlier))
                .stream().map(Piece::id).collect(toSet());
        return (oneLine ? List.of(later) : laterLines)
                .stream()
                        .flatMap(piece -> precedence.edges(piece).stream())
                        .filter(edge -> sources.contains(Precedence.earlier(edge)));
    }
}
