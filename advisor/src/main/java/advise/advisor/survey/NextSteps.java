package advise.advisor.survey;

import advise.findings.Blocker;
import advise.findings.Caveat;
import advise.findings.Findings;
import advise.findings.Gain;
import advise.findings.Location;
import advise.findings.LoopFinding;
import advise.findings.NextStep;
import advise.findings.NextStep.Kind;
import advise.findings.Stage;
import advise.findings.Suggestion;
import advise.findings.Verdict;
import advise.units.Extents;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.stream.Stream;

/** Decides what to do about a loop: take what is there, then reshape the nest, then remove the blockers one by one. */
public final class NextSteps {

    /** A loop is worth splitting if this much of it becomes a parallel loop. */
    private static final double LEAST_SPLIT = 0.5;
    /** An inner loop is no answer to an outer one unless it saves this much of that one's time. */
    private static final double LEAST_INNER_SAVING = 0.05;

    private final List<LoopFinding> parallel;
    private final Atlas atlas;
    private final Extents extents;
    private final BiPredicate<LoopFinding, LoopFinding> interchanges;

    /** The predicate tells whether an outer and an inner loop can change places. */
    public NextSteps(
            Findings findings, Atlas atlas, Extents extents, BiPredicate<LoopFinding, LoopFinding> interchanges) {
        this.interchanges = interchanges;
        this.atlas = atlas;
        this.extents = extents;
        parallel = findings.loops().stream().filter(NextSteps::isParallel).toList();
    }

    public List<NextStep> of(LoopFinding loop) {
        Location place = loop.location();
        Verdict verdict = loop.judgement().verdict();
        if (verdict == Verdict.NOT_RUN) {
            return List.of(NextStep.at(Kind.TRAIN_LOOP, "", place));
        }
        Optional<LoopFinding> outer = best(parallel.stream().filter(other -> saving(other) > 0 && holds(other, loop)))
                .filter(other -> saving(other) >= saving(loop));
        if (outer.isPresent()) {
            return List.of(NextStep.at(Kind.PREFER_OUTER, "", outer.get().location()));
        }
        List<NextStep> steps = new ArrayList<>();
        annotate(loop.annotations().suggestions()).ifPresent(steps::add);
        if (saving(loop) > 0) {
            if (!loop.uncoveredLines().isEmpty() && !loop.evidence().isCertain()) {
                steps.add(NextStep.at(Kind.TRAIN_LINES, "", place));
            }
            steps.add(new NextStep(Kind.PARALLELIZE, "", place, options(loop)));
        } else if (isParallel(loop)) {
            steps.add(NextStep.at(Kind.LEAVE, "", place));
        }
        loop.prospect().betterSpeculation().ifPresent(found -> steps.add(NextStep.at(Kind.SPECULATE, "", place)));
        if (!isParallel(loop)) {
            inward(loop).ifPresent(steps::add);
            split(loop).ifPresent(steps::add);
            boolean helped = !steps.isEmpty();
            Remedies.of(loop.judgement().blockers()).stream()
                    .filter(step -> !(helped && step.kind() == Kind.BREAK_RECURRENCE))
                    .filter(step -> saving(loop) == 0 || step.kind() == Kind.USE_REENTRANT)
                    .forEach(steps::add);
        }
        return List.copyOf(steps);
    }

    private static Optional<NextStep> annotate(List<Suggestion> suggestions) {
        return suggestions.stream()
                .findFirst()
                .map(first -> new NextStep(
                        Kind.ANNOTATE,
                        first.subject(),
                        first.place(),
                        suggestions.stream().map(Suggestion::text).distinct().toList()));
    }

    /** What the user has to allow before the loop is rewritten. */
    private static List<String> options(LoopFinding loop) {
        List<String> options = new ArrayList<>();
        if (!loop.evidence().isCertain() && !loop.evidence().isGuarded()) {
            options.add("--trust-profile");
        }
        if (loop.judgement().advice().stream()
                .flatMap(advice -> advice.caveats().stream())
                .anyMatch(caveat -> caveat.kind() == Caveat.Kind.ROUNDING)) {
            options.add("--reassociate");
        }
        return List.copyOf(options);
    }

    private Optional<NextStep> inward(LoopFinding loop) {
        List<LoopFinding> inner =
                parallel.stream().filter(other -> holds(loop, other)).toList();
        return inner.stream()
                .filter(other -> other.judgement().verdict() == Verdict.DOALL && interchanges.test(loop, other))
                .findFirst()
                .map(other -> NextStep.at(Kind.INTERCHANGE, "", other.location()))
                .or(() -> best(inner.stream())
                        .filter(other -> saving(other)
                                > Math.max(
                                        saving(loop),
                                        LEAST_INNER_SAVING * loop.share().inclusive()))
                        .map(other -> NextStep.at(Kind.PREFER_INNER, "", other.location())));
    }

    /** Stages are in the order of their dependences, so those of a counted loop can also run one after another. */
    private static Optional<NextStep> split(LoopFinding loop) {
        boolean counted = loop.judgement().blockers().stream()
                .map(Blocker::kind)
                .allMatch(kind -> kind.isDependence() || kind == Blocker.Kind.IO || kind == Blocker.Kind.HIDDEN_STATE);
        return loop.prospect()
                .pipeline()
                .filter(pipeline -> counted && !pipeline.queuesOutput() && !pipeline.splitsStreams())
                .flatMap(pipeline -> pipeline.stages().stream()
                        .filter(stage -> stage.replicable()
                                && stage.share() >= LEAST_SPLIT
                                && !stage.code().isEmpty())
                        .findFirst()
                        .map(stage -> new NextStep(
                                Kind.SPLIT,
                                "",
                                stage.code().get(0).start(),
                                pipeline.stages().stream()
                                        .map(Stage::receives)
                                        .flatMap(List::stream)
                                        .distinct()
                                        .sorted()
                                        .toList())));
    }

    /** Whether one loop runs within another, in the source or through calls. One that takes more also runs elsewhere. */
    private boolean holds(LoopFinding outer, LoopFinding inner) {
        return !outer.location().equals(inner.location())
                && inner.share().inclusive() <= outer.share().inclusive()
                && atlas.loopsAt(outer.location()).stream()
                        .anyMatch(around ->
                                atlas.loopsAt(inner.location()).stream().anyMatch(extents.within(around)::contains));
    }

    private static Optional<LoopFinding> best(Stream<LoopFinding> loops) {
        return loops.filter(loop -> saving(loop) > 0).max(Comparator.comparingDouble(NextSteps::saving));
    }

    private static boolean isParallel(LoopFinding loop) {
        return loop.judgement().advice().isPresent();
    }

    private static double saving(LoopFinding loop) {
        return loop.prospect().gain().filter(Gain::pays).map(Gain::saving).orElse(0.0);
    }
}
