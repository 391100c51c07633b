package advise.profile;

/**
 * The counts of a region.
 *
 * @param instances how often it was entered. A function that needs no frame shows 0.
 * @param emptyInstances the instances of a loop whose body never ran
 * @param mostIterations of one instance
 * @param work in estimated cycles, all that it called included, and counted once under recursion
 * @param longestIteration the work of the costliest iteration; 0 for an innermost loop without calls
 * @param iterationSquares the sum over iterations of their work squared; 0 likewise
 */
public record Tally(
        long instances,
        long emptyInstances,
        long iterations,
        long mostIterations,
        long work,
        long longestIteration,
        double iterationSquares) {

    static final Tally ZERO = new Tally(0, 0, 0, 0, 0, 0, 0);

    Tally withWork(long total) {
        return new Tally(
                instances, emptyInstances, iterations, mostIterations, total, longestIteration, iterationSquares);
    }

    /** What a verdict needs to know, with next to no weight. {@code known} if other runs have iterations to show. */
    Tally asEvidence(boolean known) {
        return new Tally(
                known ? 0 : Math.min(instances, 1),
                Math.min(emptyInstances, 1),
                known ? 0 : mostIterations,
                mostIterations,
                0,
                0,
                0);
    }

    Tally merge(Tally other) {
        return new Tally(
                instances + other.instances,
                emptyInstances + other.emptyInstances,
                iterations + other.iterations,
                Math.max(mostIterations, other.mostIterations),
                work + other.work,
                Math.max(longestIteration, other.longestIteration),
                iterationSquares + other.iterationSquares);
    }
}
