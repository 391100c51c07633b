package advise.advisor.suggest;

import advise.advisor.overlap.Speedups;
import advise.findings.Gain;
import advise.profile.Tally;
import advise.units.Condensation;
import advise.units.Edge;
import advise.units.Piece;
import java.util.List;
import java.util.stream.IntStream;

/**
 * How far a loop's iterations could overlap under some edges, leaving aside what threads cost.
 *
 * @param bottleneck the share of the loop's work in its heaviest cycle
 * @param ordered that in all its cycles
 */
record WhatIf(double bottleneck, double ordered) {
    private static final double NOTICEABLE = 0.01;
    /** As for a pipeline. */
    private static final double LEAST_OVERLAP = 0.15;

    private static final int STAGES = 3;

    static WhatIf of(Candidate loop, List<Edge> edges) {
        var cycles = new Condensation(loop.graph().pieces(), edges);
        var shares = IntStream.range(0, cycles.size())
                .filter(component -> cycles.carried(component).findAny().isPresent())
                .mapToDouble(component -> cycles.pieces(component).stream()
                                .mapToDouble(Piece::work)
                                .sum()
                        / Math.max(1, loop.graph().work()))
                .summaryStatistics();
        return new WhatIf(Math.max(0, shares.getMax()), shares.getSum());
    }

    boolean beats(WhatIf other) {
        return overlaps() && (bottleneck < other.bottleneck - NOTICEABLE || ordered < other.ordered - NOTICEABLE);
    }

    /** Whether it is worth a promise that no run can test. */
    boolean farBeats(WhatIf other) {
        return bottleneck < other.bottleneck - LEAST_OVERLAP;
    }

    boolean overlaps() {
        return bottleneck <= 1 - LEAST_OVERLAP;
    }

    Gain gain(Candidate loop, boolean parallel) {
        Speedups speedups = loop.subject().speedups();
        Tally tally = loop.observed().tally();
        double share = Math.min(
                1, (double) tally.work() / Math.max(1, loop.code().profile().work()));
        return new Gain(share, parallel ? speedups.parallelLoop(tally) : speedups.pipeline(tally, bottleneck, STAGES));
    }
}
