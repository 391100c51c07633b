package advise.parallel.pipeline;

import advise.findings.Doubt;
import advise.findings.Evidence;
import advise.findings.LoopFinding;
import advise.findings.Pipeline;
import advise.findings.Staging;
import advise.findings.Verdict;
import advise.parallel.Candidate;
import advise.parallel.Change;
import advise.parallel.Context;
import advise.parallel.Declined;
import advise.parallel.Hazards;
import advise.parallel.Permission;
import advise.parallel.Strategy;
import advise.parallel.data.Replicas;
import advise.parallel.draft.Draft;
import advise.parallel.draft.LoopCode;
import advise.parallel.draft.Slot;
import advise.parallel.draft.Team;
import advise.parallel.loops.Locks;
import java.util.Set;
import java.util.stream.Collectors;

/** Runs a loop whose stages follow each other in the source as a pipeline. */
public final class PipelineStrategy implements Strategy {
    /** As in advise_pipeline.h. */
    private static final int MOST_STAGES = 16;

    @Override
    public boolean takes(Candidate candidate) {
        return candidate.planned().kind() == Verdict.PIPELINE;
    }

    @Override
    public Change rewrite(Candidate candidate, Context context) {
        LoopFinding finding = candidate.loop().orElseThrow();
        Pipeline pipeline = finding.prospect().pipeline().orElseThrow();
        Staging staging = staging(pipeline);
        LoopCode loop = loop(finding, context);
        var draft = new Draft(loop);
        var placements = new Placements(loop, staging.placements());
        String kinds = kinds(pipeline);
        String shared = draft.fresh("pipeline");
        String worker = draft.fresh("worker");

        var scalars = new Scalars(draft);
        staging.variables().stream()
                .filter(owned -> owned.flow() != Staging.Flow.LINE)
                .forEach(scalars::give);
        Lines.give(staging, draft);
        Replicas.give(
                scalars.withoutLastValues(staging.advice()),
                finding.annotations().reliances(),
                Set.of(),
                draft);
        var addresses = new KeptAddresses(staging, loop);
        addresses.requireNoneKnown();
        Locks.protect(finding.annotations().reliances(), draft);
        Exits.defer(draft).forEach(draft::edit);
        boolean scattered = pipeline.queuesOutput()
                || finding.evidence().doubts().stream()
                        .anyMatch(doubt -> doubt.kind() == Doubt.Kind.IO || doubt.kind() == Doubt.Kind.NO_RETURN);
        (scattered ? Ordering.before(kinds.length() - 1, placements) : Ordering.ofErrors(placements))
                .forEach(draft::edit);
        Opening opening = Opening.of(placements, draft);
        opening.write(worker, scalars.movedOut());
        new Boundaries(
                        placements,
                        piece -> (piece.last() ? "advise_last_stage(&" : "advise_stage(&") + worker + ", "
                                + (piece.stage() + 1) + ");" + comment(kinds, piece.stage()),
                        draft)
                .write(opening.body());
        surround(shared, worker, kinds, draft);
        scalars.write(shared, worker);

        requirePermission(finding.evidence(), candidate, context);
        addresses.requireNonePossible();
        if (pipeline.splitsStreams()) {
            draft.add(
                    Slot.NOTE,
                    "It reads input ahead of its output, so a prompt may appear after the read that it asks for.");
        }
        return draft.finish(candidate, Team.WORKERS);
    }

    private static Staging staging(Pipeline pipeline) {
        Staging staging = pipeline.staging()
                .orElseThrow(() -> new Declined(
                        "its stages do not follow each other in the source",
                        "Sort the statements by the stages in the report, and run the program again."));
        staging.obstacle().ifPresent(obstacle -> {
            throw new Declined(obstacle);
        });
        return staging;
    }

    private static LoopCode loop(LoopFinding finding, Context context) {
        LoopCode loop = LoopCode.onlyAt(finding.location(), context).withOwnHeader();
        Hazards.require(loop.reach(), context);
        loop.requireNoDirective();
        return loop;
    }

    /** The runtime ends each iteration in an ordered stage. */
    private static String kinds(Pipeline pipeline) {
        String kinds = pipeline.stages().stream()
                .map(stage -> stage.replicable() ? "A" : "O")
                .collect(Collectors.joining());
        if (kinds.length() >= MOST_STAGES) {
            throw new Declined("it has more than " + (MOST_STAGES - 1) + " stages");
        }
        return kinds.matches(".+O") ? kinds : kinds + "O";
    }

    private static String comment(String kinds, int stage) {
        return kinds.charAt(stage) == 'O' ? " /* in order */" : " /* on all threads at once */";
    }

    private static void surround(String shared, String worker, String kinds, Draft draft) {
        if (draft.get(Slot.LOOP_CLAUSE).stream().anyMatch(clause -> !clause.matches("(first)?private.*"))) {
            throw new Declined("some of its data needs a clause that only a counted loop can have");
        }
        draft.add(
                Slot.BEFORE,
                "struct advise_pipeline " + shared + ";",
                "advise_open(&" + shared + ", \"" + kinds + "\");");
        draft.add(Slot.CONDITION, "advise_is_outermost()");
        draft.add(Slot.SETUP, "struct advise_worker " + worker + ";", "advise_join(&" + worker + ", &" + shared + ");");
        draft.add(Slot.LEAVE, "advise_leave(&" + worker + ");");
        if (!draft.get(Slot.COPY_BACK).isEmpty()) {
            draft.add(Slot.LEAVE, "#pragma omp barrier");
            draft.add(Slot.LEAVE, draft.under("if (advise_ran_last(&" + worker + "))", draft.get(Slot.COPY_BACK)));
        }
        draft.add(Slot.AFTER, "advise_close(&" + shared + ");");
    }

    /** A proof that rests on the values of macros has no guard here. */
    private static void requirePermission(Evidence evidence, Candidate candidate, Context context) {
        Permission.require(evidence, candidate, context);
        if (!evidence.premises().isEmpty() && !context.options().trustProfile()) {
            throw new Declined(
                    "its proof rests on the value of "
                            + evidence.premises().get(0).macro(),
                    Permission.TRUST);
        }
    }
}
