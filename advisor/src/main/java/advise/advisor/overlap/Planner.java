package advise.advisor.overlap;

import advise.findings.Plan;
import advise.units.Extents;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Picks the few candidates that save the most time together, of which none runs within another. */
public final class Planner {
    private static final int MOST_CHANGES = 5;
    /** The search tries every choice among this many of the best. */
    private static final int MOST_CANDIDATES = 30;
    /** The share of the program's time that a change must save, beyond the plan without it. */
    private static final double LEAST_SAVING = 0.01;

    /** A change, and the code of each of its copies. */
    public record Candidate(Plan.Change change, List<Footprint> footprints) {}

    private final List<Candidate> candidates;
    private final boolean[][] conflicts;
    private List<Integer> best = List.of();
    private double bestSaving;

    private Planner(List<Candidate> all, Extents extents) {
        candidates = all.stream()
                .filter(candidate -> candidate.change().gain().pays() && saving(candidate) > 0)
                .sorted(Comparator.comparingDouble(candidate -> -saving(candidate)))
                .limit(MOST_CANDIDATES)
                .toList();
        conflicts = new boolean[candidates.size()][candidates.size()];
        for (int i = 0; i < candidates.size(); i++) {
            for (int j = 0; j < i; j++) {
                List<Footprint> others = candidates.get(j).footprints();
                conflicts[j][i] = candidates.get(i).footprints().stream()
                        .anyMatch(one -> others.stream().anyMatch(other -> one.meets(other, extents)));
            }
        }
    }

    public static Plan plan(List<Candidate> candidates, Extents extents, int threads) {
        var planner = new Planner(candidates, extents);
        planner.search(new ArrayList<>(), 0, 0);
        return new Plan(
                threads,
                planner.best.stream()
                        .map(index -> planner.candidates.get(index).change())
                        .toList());
    }

    private static double saving(Candidate candidate) {
        return candidate.change().gain().saving() - LEAST_SAVING;
    }

    private void search(List<Integer> chosen, int from, double saving) {
        if (saving > bestSaving) {
            best = List.copyOf(chosen);
            bestSaving = saving;
        }
        for (int i = from; i < candidates.size() && chosen.size() < MOST_CHANGES; i++) {
            int next = i;
            if (chosen.stream().noneMatch(earlier -> conflicts[earlier][next])) {
                chosen.add(next);
                search(chosen, next + 1, saving + saving(candidates.get(next)));
                chosen.remove(chosen.size() - 1);
            }
        }
    }
}
