package advise.parallel;

import advise.advisor.overlap.Planner;
import advise.findings.Gain;
import advise.findings.Location;
import advise.findings.Plan;
import advise.findings.Speculation;
import advise.findings.TaskGroup;
import advise.findings.Verdict;
import advise.model.Refusal;
import advise.model.SourceLine;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Selects the changes. It follows the plan; whenever a planned region is declined, or turns out to gain less, it plans
 * again, and so comes to the best regions inside or around that one.
 */
public final class Parallelizer {
    private final Context context;
    private final List<Strategy> strategies;
    private final Plan plan;
    private final List<SourceLine> marked;
    private final Coexistence coexistence;
    private final Map<Plan.Change, Change> rewritten = new HashMap<>();
    private final Map<Plan.Change, LeftAlone> declined = new LinkedHashMap<>();

    private Parallelizer(Context context, List<Strategy> strategies) {
        this.context = context;
        this.strategies = strategies;
        plan = context.findings().overlaps().plan();
        marked = Mark.in(context.project()).stream()
                .map(mark -> mark.place(context.project()))
                .toList();
        coexistence = new Coexistence(context.project());
    }

    /** With no places, the plan and the loops that the source marks; else the region at each, whether it pays or not. */
    public static Selection select(Context context, List<Strategy> strategies) {
        var parallelizer = new Parallelizer(context, strategies);
        return context.places().isEmpty()
                ? parallelizer.planned()
                : parallelizer.selection(parallelizer.named(context.places()));
    }

    private Selection planned() {
        List<Change> fixed = named(marked);
        while (true) {
            List<Plan.Change> chosen = Planner.choose(plan.candidates(), this::gain);
            List<Change> changes = new ArrayList<>(fixed);
            boolean settled = true;
            for (Plan.Change planned : chosen) {
                Optional<Gain> expected = gain(planned);
                attempt(planned, changes).ifPresent(changes::add);
                settled &= gain(planned).equals(expected);
            }
            if (settled) {
                rewritten.values().stream()
                        .filter(change -> !change.gain().pays() && !fixed.contains(change))
                        .forEach(change ->
                                decline(change.candidate(), new Declined("it would not pay as it has to be written")));
                return selection(changes.isEmpty() && context.options().only().isPresent() ? anyOfKind() : changes);
            }
        }
    }

    /** A user who asks for a kind of change gets the best there is, whether it pays or not. */
    private List<Change> anyOfKind() {
        return plan.candidates().stream()
                .map(Plan.Candidate::change)
                .filter(context.options()::allows)
                .sorted(Comparator.comparingDouble(
                        planned -> -planned.gain().share() * planned.gain().speedup()))
                .flatMap(planned -> attempt(planned, List.of()).stream())
                .limit(1)
                .toList();
    }

    /** As far as it is known by now; none for a region that is declined. */
    private Optional<Gain> gain(Plan.Change planned) {
        return declined.containsKey(planned) || !context.options().allows(planned) || isMarked(planned)
                ? Optional.empty()
                : Optional.of(
                        rewritten.containsKey(planned) ? rewritten.get(planned).gain() : planned.gain());
    }

    private List<Change> named(List<SourceLine> places) {
        List<Change> changes = new ArrayList<>();
        for (SourceLine place : places) {
            List<Plan.Change> there = candidatesAt(place);
            if (changes.stream()
                    .noneMatch(change -> there.contains(change.candidate().planned()))) {
                Optional<Change> change = there.stream()
                        .flatMap(planned -> attempt(planned, changes).stream())
                        .findFirst();
                change.ifPresent(changes::add);
                there.stream().skip(change.isPresent() ? 0 : 1).forEach(declined::remove);
            }
        }
        return changes;
    }

    private boolean isMarked(Plan.Change planned) {
        return marked.contains(
                new SourceLine(planned.location().file(), planned.location().line()));
    }

    /** Any loop can run speculatively, so naming one is not enough for that. */
    private boolean isOffered(Plan.Change planned) {
        boolean speculative = planned.kind() == Speculation.Kind.SPECULATIVE;
        if (isMarked(planned)) {
            return speculative;
        }
        return context.options().allows(planned)
                && (!speculative
                        || planned.gain().pays()
                        || context.options().only().isPresent());
    }

    /** Loops before tasks, and of those the outermost first. */
    private List<Plan.Change> candidatesAt(SourceLine place) {
        String file = place.fileAmong(context.project().files().stream()
                .map(text -> context.project().shown(text.path()))
                .toList());
        boolean ofLoop = plan.candidates().stream()
                .map(Plan.Candidate::change)
                .anyMatch(change -> change.kind() instanceof Verdict
                        && change.location().file().equals(file)
                        && change.location().line() == place.line());
        List<Plan.Change> found = plan.candidates().stream()
                .map(candidate -> Candidate.of(candidate.change(), context.findings()))
                .filter(candidate -> candidate.location().file().equals(file) && candidate.isAt(place.line()))
                // The line of a loop means that loop, not tasks around it.
                .filter(candidate -> !ofLoop
                        || candidate.tasks().stream()
                                .allMatch(group -> group.loop().isPresent()))
                .sorted(Comparator.comparing(
                                (Candidate candidate) -> candidate.loop().isEmpty())
                        .thenComparing(Candidate::location))
                .map(Candidate::planned)
                .filter(this::isOffered)
                .toList();
        if (found.isEmpty()) {
            throw new Refusal(context.findings().loops().stream()
                    .filter(loop -> loop.location().file().equals(file)
                            && loop.location().line() == place.line())
                    .findFirst()
                    .map(loop -> "the verdict on the loop at " + place + " is "
                            + loop.judgement()
                                    .verdict()
                                    .name()
                                    .toLowerCase(Locale.ROOT)
                                    .replace('_', '-')
                            + (context.options().only().isPresent() || marked.contains(place)
                                    ? ", which that strategy cannot take"
                                    : "")
                            + "; 'advise explain " + place + "' says why")
                    .orElse("no loop and no task starts at " + place));
        }
        return Stream.concat(found.stream(), found.stream().flatMap(this::loopsOf))
                .distinct()
                .toList();
    }

    /** If the instances of a call cannot be tasks, a parallel loop or a pipeline runs them side by side too. */
    private Stream<Plan.Change> loopsOf(Plan.Change planned) {
        Optional<Location> loop =
                Candidate.of(planned, context.findings()).tasks().flatMap(TaskGroup::loop);
        return plan.candidates().stream()
                .map(Plan.Candidate::change)
                .filter(other -> other.kind() instanceof Verdict && loop.equals(Optional.of(other.location())))
                .filter(this::isOffered);
    }

    private Optional<Change> attempt(Plan.Change planned, List<Change> beside) {
        Candidate candidate = Candidate.of(planned, context.findings());
        try {
            Change change = rewritten.computeIfAbsent(planned, key -> rewrite(candidate));
            beside.forEach(other -> coexistence.require(change, other));
            return Optional.of(change);
        } catch (Declined reason) {
            decline(candidate, reason);
            return Optional.empty();
        }
    }

    private Change rewrite(Candidate candidate) {
        List<Declined> reasons = new ArrayList<>();
        for (Strategy strategy : strategies) {
            try {
                if (strategy.takes(candidate)) {
                    return strategy.rewrite(candidate, context).withoutWarnings();
                }
            } catch (Declined reason) {
                reasons.add(reason);
            }
        }
        throw reasons.isEmpty() ? new Declined("advise does not write code of this kind") : reasons.get(0);
    }

    private void decline(Candidate candidate, Declined reason) {
        declined.putIfAbsent(candidate.planned(), reason.about(candidate));
    }

    /** A region that one strategy has declined and another has taken is not left alone. */
    private Selection selection(List<Change> changes) {
        Set<Location> changed =
                changes.stream().map(change -> change.candidate().location()).collect(Collectors.toSet());
        Set<List<Object>> told = new HashSet<>();
        return new Selection(
                List.copyOf(changes),
                declined.values().stream()
                        .sorted(Comparator.comparingDouble(
                                left -> -left.candidate().planned().gain().saving()))
                        .filter(left -> !changed.contains(left.candidate().location())
                                && told.add(List.of(left.candidate().location(), left.reason())))
                        .toList());
    }
}
