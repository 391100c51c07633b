package advise.advisor.overlap;

import static java.util.stream.Collectors.toSet;

import advise.findings.Gain;
import advise.findings.Plan;
import advise.findings.TaskGroup;
import advise.units.Extents;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Picks the candidates that save the most time together, of which none runs within another. Rivals form a graph that is
 * nearly a forest, so the search decides on the candidate with the most rivals and then on each remaining part alone.
 */
public final class Planner {
    /** The share of the program's time that a change must save, beyond the plan without it. */
    private static final double LEAST_SAVING = 0.002;
    /** Different computations side by side use no more threads on a larger machine, and move their data between caches; loops that save nearly as much are better. */
    private static final double SECTIONS = 0.75;
    /** Tasks in a loop are a larger change than the loop as a pipeline, which is better where both save about the same. */
    private static final double TASKS = 0.95;
    /** Past this many parts, the search takes the best candidate of each further one without trying the others. */
    private static final int MOST_PARTS = 20_000;

    /** A change, and the code of each of its copies. */
    public record Candidate(Plan.Change change, List<Footprint> footprints) {}

    private final List<Plan.Candidate> candidates;
    private final double[] savings;
    private final Map<Set<Integer>, Set<Integer>> best = new HashMap<>();

    private Planner(List<Plan.Candidate> candidates, Function<Plan.Change, Optional<Gain>> gains) {
        this.candidates = candidates;
        savings = candidates.stream()
                .mapToDouble(candidate -> saving(candidate.change().gain()) > 0
                        ? gains.apply(candidate.change())
                                .map(gain -> saving(gain) * weight(candidate.change()))
                                .orElse(0.0)
                        : 0)
                .toArray();
    }

    public static Plan plan(List<Candidate> all, Extents extents, int threads) {
        List<Integer> paying = IntStream.range(0, all.size())
                .filter(index -> saving(all.get(index).change().gain()) > 0)
                .boxed()
                .toList();
        List<Plan.Candidate> candidates = IntStream.range(0, all.size())
                .mapToObj(index -> new Plan.Candidate(
                        all.get(index).change(),
                        paying.stream()
                                .filter(other -> other != index
                                        && paying.contains(index)
                                        && meet(all.get(index), all.get(other), extents))
                                .collect(toSet())))
                .toList();
        return new Plan(threads, choose(candidates, change -> Optional.of(change.gain())), candidates);
    }

    /** The best choice if the candidates have these gains, which may be lower than predicted, or none. */
    public static List<Plan.Change> choose(
            List<Plan.Candidate> candidates, Function<Plan.Change, Optional<Gain>> gains) {
        var planner = new Planner(candidates, gains);
        Set<Integer> paying = IntStream.range(0, candidates.size())
                .filter(index -> planner.savings[index] > 0)
                .boxed()
                .collect(toSet());
        return planner.bestOf(paying).stream()
                .sorted(planner.bestFirst())
                .map(index -> candidates.get(index).change())
                .toList();
    }

    private static boolean meet(Candidate one, Candidate other, Extents extents) {
        return one.footprints().stream()
                .anyMatch(own -> other.footprints().stream().anyMatch(theirs -> own.meets(theirs, extents)));
    }

    private static double weight(Plan.Change change) {
        return change.isLoop() ? 1 : change.kind() == TaskGroup.Kind.MPMD ? SECTIONS : TASKS;
    }

    private static double saving(Gain gain) {
        return gain.pays() ? gain.saving() - LEAST_SAVING : 0;
    }

    private Comparator<Integer> bestFirst() {
        return Comparator.comparingDouble((Integer index) -> -savings[index]).thenComparing(index -> index);
    }

    private Set<Integer> bestOf(Set<Integer> open) {
        Set<Integer> chosen = new HashSet<>();
        TreeSet<Integer> rest = new TreeSet<>(open);
        while (!rest.isEmpty()) {
            List<Integer> part = new ArrayList<>(List.of(rest.pollFirst()));
            for (int next = 0; next < part.size(); next++) {
                rivals(part.get(next)).stream().filter(rest::remove).forEach(part::add);
            }
            chosen.addAll(bestOfConnected(Set.copyOf(part)));
        }
        return chosen;
    }

    private Set<Integer> bestOfConnected(Set<Integer> part) {
        if (!best.containsKey(part)) {
            boolean thorough = best.size() < MOST_PARTS;
            Comparator<Integer> mostRivals = Comparator.comparingLong(
                    index -> -rivals(index).stream().filter(part::contains).count());
            int pivot = Collections.min(part, thorough ? mostRivals.thenComparing(bestFirst()) : bestFirst());
            Set<Integer> others = new HashSet<>(part);
            others.remove(pivot);
            Set<Integer> without = thorough ? bestOf(others) : Set.of();
            others.removeAll(rivals(pivot));
            Set<Integer> with = bestOf(others);
            with.add(pivot);
            best.put(part, total(with) >= total(without) ? with : without);
        }
        return best.getOrDefault(part, Set.of());
    }

    private Set<Integer> rivals(int index) {
        return candidates.get(index).rivals();
    }

    private double total(Set<Integer> chosen) {
        return chosen.stream().sorted().mapToDouble(index -> savings[index]).sum();
    }
}
