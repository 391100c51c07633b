package advise.advisor.overlap;

import advise.profile.Ref;
import advise.profile.Tally;
import advise.units.Piece;
import advise.units.RegionGraph;

/** The shape of a recursion, as far as counts tell it. */
final class Recursions {
    /** They take about a millisecond. */
    private static final int UNNOTICED_TASKS = 2000;

    private Recursions() {}

    /** For recursive calls of which {@code width} can run at once, in {@code innerNodes} instances of their function. */
    static Speedups.Tree tree(Subject subject, double width, long innerNodes) {
        RegionGraph graph = subject.graph();
        Ref function = function(subject);
        Tally tally = subject.profile().of(function).tally();
        long calls = recursiveCalls(subject, function);
        double roots = Math.max(1, tally.instances() - calls);
        Piece first = graph.pieces().stream().filter(graph::recurs).findFirst().orElseThrow();
        // The work of a leaf lies on other paths than the recursive calls.
        double inner = graph.pieces().stream()
                .filter(piece ->
                        !graph.recurs(piece) && (graph.mayFollow(first, piece) || graph.mayFollow(piece, first)))
                .mapToDouble(piece -> piece.workPerRun() * Math.min(piece.runs(), first.runs()))
                .sum();
        double elsewhere = graph.loop().isPresent()
                ? tally.work() - graph.observed().tally().work()
                : 0;
        double branching = Math.max(width, (double) calls / Math.max(1, innerNodes));
        return new Speedups.Tree(
                tally.work() / roots,
                Math.max(1, calls / roots),
                branching,
                width,
                Math.min(1, (inner + Math.max(0, elsewhere)) / Math.max(1, tally.work())));
    }

    /**
     * The depth that fits the training input. If there are so few outermost calls that no number of their tasks would
     * be noticed, it is the depth that keeps all threads busy, which a larger input needs.
     */
    static int cutoff(Subject subject, Speedups.Tree tree) {
        var ample = new Speedups.Tree(Double.MAX_VALUE, Double.MAX_VALUE, tree.branching(), tree.width(), tree.inner());
        int deep = subject.speedups().cutoff(ample);
        double roots = subject.profile().of(function(subject)).tally().work() / Math.max(1, tree.work());
        return roots * Math.pow(tree.branching(), deep) <= UNNOTICED_TASKS
                ? deep
                : subject.speedups().cutoff(tree);
    }

    static double share(Subject subject) {
        return Math.min(
                1,
                (double) subject.profile().of(function(subject)).tally().work()
                        / Math.max(1, subject.profile().work()));
    }

    static Ref function(Subject subject) {
        Ref region = subject.graph().region();
        return subject.graph()
                .loop()
                .map(loop -> region.sibling(loop.loop().function()))
                .orElse(region);
    }

    private static long recursiveCalls(Subject subject, Ref function) {
        RegionGraph graph = subject.graph();
        long here = graph.pieces().stream()
                .filter(piece -> piece.kind() == Piece.Kind.CALL && graph.recurs(piece))
                .mapToLong(Piece::runs)
                .sum();
        return Math.min(here, subject.profile().of(function).tally().instances());
    }
}
