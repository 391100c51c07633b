package advise.advisor.overlap;

import advise.units.Piece;
import advise.units.RegionGraph;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** Picks the pieces of a region that may be worth a task. */
final class Seeds {
    private static final int MOST_SEEDS = 48;
    /** A call or a loop is a seed with this share of the region's work, or with so many cycles. */
    private static final double LEAST_SHARE = 0.01;

    private static final double AMPLE_CYCLES = 2000;
    /** A single statement is one only in a hot region, and with a fair part of its work. */
    private static final double HOT_REGION = 0.05;

    private static final double LEAST_STEP_SHARE = 0.08;
    private static final double LEAST_STEP_CYCLES = 4;

    private static final double LEAST_BALANCE = 0.03;

    private Seeds() {}

    /** In their order. */
    static List<Piece> of(Subject subject) {
        return subject.graph().pieces().stream()
                .filter(piece -> isSeed(subject, piece))
                .sorted(Comparator.comparingDouble(piece -> -piece.work()))
                .limit(MOST_SEEDS)
                .sorted(Comparator.comparingInt(Piece::id))
                .toList();
    }

    private static boolean isSeed(Subject subject, Piece piece) {
        RegionGraph graph = subject.graph();
        double share = piece.work() / Math.max(1, subject.tally().work());
        if (piece.kind() == Piece.Kind.STEP) {
            return graph.loop().isEmpty()
                    && subject.share() >= HOT_REGION
                    && share >= LEAST_STEP_SHARE
                    && piece.workPerRun() >= LEAST_STEP_CYCLES;
        }
        return piece.runs() > 0
                && (graph.recurs(piece)
                        || piece.workPerRun() >= (share >= LEAST_SHARE ? PipelineRule.LEAST_CYCLES : AMPLE_CYCLES));
    }

    /** Whether there is anything to speak of beside the heaviest. */
    static boolean isBalanced(List<Double> works) {
        double heaviest = Collections.max(works);
        return works.stream().mapToDouble(work -> work).sum() - heaviest >= LEAST_BALANCE * heaviest;
    }
}
