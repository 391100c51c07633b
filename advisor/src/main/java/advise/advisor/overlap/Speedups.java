package advise.advisor.overlap;

import advise.findings.Gain;
import advise.profile.Access;
import advise.profile.Profile;
import advise.profile.Tally;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * Predicts times on some threads, in the estimated cycles in which work is measured. It knows nothing of caches or of
 * memory bandwidth. docs/speedups.md explains the formulas, and samples/tools/overheads.c measures the constants.
 */
public record Speedups(int threads) {
    /** Starting and ending a parallel region, with threads that exist already. */
    private static final double FORK = 3000;

    /** The work from which an instance of a loop gains by threads. */
    public static final double LEAST_WORK = 3 * FORK;

    private static final double PROCESS = 2_500_000;
    /** Loading the OpenMP library and creating its threads. */
    private static final double THREADS = 1_500_000;
    /** How much slower a thread runs beside others, with which it shares caches and memory. */
    private static final double CONTENTION = 1.13;
    /** The page faults for a byte. */
    private static final double FIRST_TOUCH = 1.5;

    private static final double TASK = 1000;
    /** Handing an iteration to another thread. */
    private static final double HANDOVER = 600;

    /** Opening and closing a window of speculative chunks, with its signal handlers. */
    private static final double WINDOW = 15_000;

    /** What uneven iterations cost a pipeline, in which a short one waits for a long one before it. */
    private static final double BLOCKING = 0.6;

    /** With this many tasks for each thread, uneven ones even out. */
    private static final int TASKS_PER_THREAD = 16;

    /**
     * Independent iterations, under the better of two schedules. Of equal chunks, the slowest is the expected largest of
     * as many normal sums. Handed out one by one, they end with the other threads waiting for half of a long iteration.
     */
    public double parallelLoop(Tally tally) {
        double trips = trips(tally);
        double mean = mean(tally);
        double spread =
                Math.sqrt(Math.max(0, tally.iterationSquares() / Math.max(1, tally.iterations()) - mean * mean));
        double chunk = Math.min(trips, Math.ceil(trips / threads));
        double slowest = mean * chunk + spread * Math.sqrt(2 * chunk * Math.log(Math.min(threads, trips)));
        double dynamic = Math.max(mean * chunk, (mean * trips + (mean + spread) * (threads - 1) / 2) / threads);
        double time = Math.max(Math.min(slowest, dynamic) * entries(tally), (double) tally.longestIteration());
        return ratio((double) tally.work(), Math.min(time, (double) tally.work()) + FORK * tally.instances());
    }

    /** Of whole runs, as a clock shows it: with the start of the process and of its threads, and the first touch of its memory. */
    public static double wholeRun(Gain gain, Profile profile) {
        double bytes = profile.regions().values().stream()
                .flatMap(region -> region.accesses().keySet().stream())
                .map(Access::data)
                .distinct()
                .mapToDouble(data -> (double) profile.sizes().getOrDefault(data, 0L))
                .sum();
        double work = (double) profile.work() / Math.max(1, profile.runs().size());
        // An object may be far larger than the part that is used, which took some work for each byte.
        double serial = work + PROCESS + FIRST_TOUCH * Math.min(bytes, 4 * work);
        return serial / (serial - work * gain.share() * (1 - CONTENTION / gain.speedup()) + THREADS);
    }

    /** {@code bottleneck} is the share of the heaviest stage that cannot be replicated. */
    public double pipeline(Tally tally, double bottleneck, int stages) {
        double mean = mean(tally);
        double variance =
                Math.max(0, tally.iterationSquares() / Math.max(1, tally.iterations()) / Math.max(1, mean * mean) - 1);
        double blocking = Math.min(threads, 1 + BLOCKING * variance * Math.log(threads));
        return staggered(
                tally, Math.max(bottleneck * mean + HANDOVER, (mean * blocking + HANDOVER * stages) / threads));
    }

    /**
     * Chunks of iterations that run ahead. A conflict wastes a chunk on every thread, and a stop also costs a new window.
     *
     * @param extra the cycles that an iteration takes more when it runs ahead
     * @param conflicts the fraction of chunks that have to run again
     * @param stops the fraction of iterations that only the serial loop can run
     */
    public double speculation(Tally tally, long chunk, double extra, double conflicts, double stops) {
        double length = Math.min((double) chunk, trips(tally));
        double ahead = length * (mean(tally) + extra) + HANDOVER;
        double each = ahead * (1 / Math.min(threads, trips(tally) / length) + conflicts)
                + length * stops * (ahead + mean(tally) + WINDOW);
        return ratio((double) tally.work(), each * tally.iterations() / length + WINDOW * tally.instances());
    }

    /** {@code ordered} is the share of an iteration between its wait and its post. */
    double doacross(Tally tally, double ordered, long distance) {
        double mean = mean(tally);
        return staggered(tally, Math.max((ordered * mean + HANDOVER) / distance, (mean + HANDOVER) / threads));
    }

    /** A loop that starts a task in each of {@code tasks} iterations, and does the share {@code rest} of its work itself. */
    double taskLoop(Tally tally, long tasks, double rest) {
        double mean = mean(tally);
        double starting = TASK * tasks / Math.max(1, tally.iterations());
        return staggered(tally, Math.max(rest * mean + starting, (mean + starting) / threads));
    }

    /** Iterations that start one {@code interval} after another. */
    private static double staggered(Tally tally, double interval) {
        double time = entries(tally) * ((trips(tally) - 1) * interval + mean(tally));
        return ratio(
                (double) tally.work(), Math.max(time, (double) tally.longestIteration()) + FORK * tally.instances());
    }

    /** Tasks that start together {@code runs} times, each given to the thread with the least work, longest first. */
    double sections(List<Double> works, long runs) {
        double[] loads = new double[Math.min(threads, works.size())];
        works.stream().sorted(Comparator.reverseOrder()).forEach(work -> {
            loads[0] += work + TASK * runs;
            Arrays.sort(loads);
        });
        return ratio(works.stream().mapToDouble(work -> work).sum(), loads[loads.length - 1] + FORK * runs);
    }

    /**
     * A recursion, taken to be a balanced tree whose levels have equal work.
     *
     * @param work of one outermost call
     * @param calls the nodes of its tree
     * @param branching the calls that an inner node makes
     * @param width how many of those can run at once
     * @param inner the share of the work that inner nodes do beside calling
     */
    record Tree(double work, double calls, double branching, double width, double inner) {
        int depth() {
            return (int) Math.max(
                    1, Math.min(Long.SIZE, Math.round(Math.log(calls) / Math.log(Math.max(2, branching)))));
        }
    }

    /** The first depth with enough tasks, or the last whose tasks are far longer than it takes to start them. */
    int cutoff(Tree tree) {
        int depth = 1;
        while (depth < tree.depth()
                && Math.pow(tree.width(), depth) < (double) TASKS_PER_THREAD * threads
                && tree.work() / Math.pow(tree.branching(), depth + 1) > 20 * TASK) {
            depth++;
        }
        return depth;
    }

    double recursion(Tree tree) {
        int cutoff = cutoff(tree);
        double time = (1 - tree.inner()) * tree.work() / busy(tree, cutoff);
        for (int level = 0; level < tree.depth(); level++) {
            time += tree.inner() * tree.work() / tree.depth() / busy(tree, Math.min(level, cutoff));
        }
        double tasks = 2 * Math.pow(tree.branching(), cutoff);
        return ratio(tree.work(), time + FORK + TASK * tasks / threads);
    }

    private double busy(Tree tree, int level) {
        return Math.min(threads, Math.pow(tree.width(), level));
    }

    private static double mean(Tally tally) {
        return (double) tally.work() / Math.max(1, tally.iterations());
    }

    private static double entries(Tally tally) {
        return Math.max(1, tally.instances() - tally.emptyInstances());
    }

    private static double trips(Tally tally) {
        return Math.max(1, tally.iterations() / entries(tally));
    }

    private static double ratio(double sequential, double parallel) {
        return Math.max(1, sequential) / Math.max(1, parallel);
    }
}
