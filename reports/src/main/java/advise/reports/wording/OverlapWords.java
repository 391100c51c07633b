package advise.reports.wording;

import advise.findings.Doacross;
import advise.findings.Gain;
import advise.findings.Location;
import advise.findings.Pipeline;
import advise.findings.Plan;
import advise.findings.Prospect;
import advise.findings.Span;
import advise.findings.Stage;
import advise.reports.wording.Remark.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The sentences on gains, pipelines and DOACROSS loops. What does not pay gets only its gain. */
public final class OverlapWords {
    private OverlapWords() {}

    public static String headline(Plan plan) {
        return "Plan for " + Words.count(plan.threads(), "thread") + ": "
                + (plan.changes().isEmpty()
                        ? "nothing that these runs show is predicted to pay"
                        : "the program is predicted to run " + Words.times(plan.speedup()) + " as fast");
    }

    static List<Remark> remarks(Prospect prospect, Location loop) {
        List<Remark> remarks = new ArrayList<>();
        Optional<Doacross> doacross =
                prospect.doacross().filter(found -> found.gain().pays());
        prospect.pipeline()
                .filter(pipeline -> pipeline.gain().pays())
                .ifPresent(pipeline -> remarks.addAll(pipeline(pipeline, loop)));
        if (prospect.pipeline().isEmpty()) {
            doacross.ifPresent(found -> remarks.addAll(doacross(found, "Before", loop)));
        }
        prospect.gain().ifPresent(gain -> remarks.add(gain(gain)));
        doacross.filter(found ->
                        found.gain().speedup() > prospect.gain().orElseThrow().speedup())
                .ifPresent(found -> {
                    remarks.addAll(doacross(found, "Or as doacross: before", loop));
                    remarks.add(new Remark(Kind.METHOD, gain(found.gain()).text()));
                });
        prospect.betterSpeculation()
                .ifPresent(found -> remarks.add(new Remark(
                        Kind.METHOD,
                        "With speculation, chunks of iterations run ahead, and run again if they depended on earlier ones. "
                                + gain(found.gain()).text())));
        return remarks;
    }

    static Remark gain(Gain gain) {
        return new Remark(
                Kind.GAIN,
                gain.pays()
                        ? "Predicted speedup: %s here, %s for the program."
                                .formatted(Words.times(gain.speedup()), Words.times(gain.programSpeedup()))
                        : "Not worth it: too little work runs side by side (predicted %s)."
                                .formatted(Words.times(gain.speedup())));
    }

    /** Stages are numbered from 1. */
    public static String stage(Stage stage, int number, Location loop) {
        return "Stage %d, %s, %s: %s%s%s."
                .formatted(
                        number,
                        Words.percent(stage.share()),
                        stage.replicable() ? "on any number of threads" : "in order",
                        stage.code().isEmpty() ? "the loop itself" : Words.spans(stage.code(), loop),
                        Words.listed("; takes ", stage.receives()),
                        Words.listed("; ordered by ", stage.orderedBy()));
    }

    private static List<Remark> pipeline(Pipeline pipeline, Location loop) {
        List<Remark> remarks = new ArrayList<>();
        for (Stage stage : pipeline.stages()) {
            remarks.add(new Remark(Kind.STAGE, stage(stage, remarks.size() + 1, loop)));
        }
        if (!pipeline.privateData().isEmpty()) {
            remarks.add(ownCopies(pipeline.privateData()));
        }
        if (pipeline.queuesOutput()) {
            remarks.add(new Remark(
                    Kind.EDIT,
                    "Edit first: make the last stage's calls queue their text with the iteration, for it to write."));
        }
        if (pipeline.splitsStreams()) {
            remarks.add(new Remark(
                    Kind.NOTE, "Note: input is read ahead of output, so it must not depend on that output."));
        }
        return remarks;
    }

    private static List<Remark> doacross(Doacross doacross, String label, Location loop) {
        Span post = doacross.postAfter();
        var waits = new Remark(
                Kind.METHOD,
                "%s %s, wait until all iterations up to %d back have posted; post after %s, on every path. %s of an iteration overlaps."
                        .formatted(
                                label,
                                Words.place(doacross.waitBefore().start(), loop),
                                doacross.distances().get(0),
                                Words.place(new Location(post.start().file(), post.endLine(), 1), loop),
                                Words.percent(doacross.overlap())));
        String clauses = Pragma.clauses(doacross.variables());
        return clauses.isEmpty()
                ? List.of(waits)
                : List.of(waits, new Remark(Kind.METHOD, "Hold the other data as in a parallel loop:" + clauses + "."));
    }

    static Remark ownCopies(List<String> names) {
        return new Remark(
                Kind.METHOD,
                Words.listed("Give each iteration in flight its own copy of ", names) + "; keep the last one's.");
    }
}
