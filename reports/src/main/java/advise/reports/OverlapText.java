package advise.reports;

import advise.findings.BlockedTasks;
import advise.findings.Blocker;
import advise.findings.Doacross;
import advise.findings.Gain;
import advise.findings.Location;
import advise.findings.LoopFinding;
import advise.findings.Overlaps;
import advise.findings.Pipeline;
import advise.findings.Plan;
import advise.findings.Prospect;
import advise.findings.Span;
import advise.findings.Stage;
import advise.findings.TaskGroup;
import advise.findings.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;

/** The parts of the text report on the plan, on pipelines and DOACROSS loops, and on tasks. */
final class OverlapText {
    private static final String INDENT = "    ";

    private static final int MOST_GROUPS = 10;
    private static final int MOST_BLOCKED = 5;
    private static final int MOST_BLOCKERS = 4;
    private static final int MOST_SPANS = 10;
    private static final double LEAST_SHARE = 0.01;

    private OverlapText() {}

    static void plan(Plan plan, Page page) {
        String threads = "Plan for " + Words.count(plan.threads(), "thread");
        if (plan.changes().isEmpty()) {
            page.heading(threads + ": nothing that these runs show is predicted to pay");
            return;
        }
        page.heading(threads + ": the program is predicted to run " + times(plan.speedup()) + " as fast");
        page.line("    time  speedup");
        for (Plan.Change change : plan.changes()) {
            page.line("  %6s  %7s  %s%s at %s in %s"
                    .formatted(
                            LoopText.percent(change.gain().share()),
                            times(change.gain().speedup()),
                            Words.of(change.kind()),
                            change.kind() instanceof Verdict ? " loop" : " tasks",
                            Words.place(change.location()),
                            change.function()));
        }
    }

    static void prospect(Prospect prospect, Location loop, Page page) {
        prospect.pipeline()
                .filter(pipeline -> pipeline.gain().pays())
                .ifPresent(pipeline -> pipeline(pipeline, loop, page));
        if (prospect.pipeline().isEmpty()) {
            prospect.doacross()
                    .filter(doacross -> doacross.gain().pays())
                    .ifPresent(doacross -> doacross(doacross, "Before", loop, page));
        }
        prospect.gain().ifPresent(gain -> gain(gain, page));
        prospect.doacross()
                .filter(doacross -> doacross.gain().pays()
                        && doacross.gain().speedup()
                                > prospect.gain().orElseThrow().speedup())
                .ifPresent(doacross -> {
                    doacross(doacross, "Or as doacross: before", loop, page);
                    gain(doacross.gain(), page);
                });
    }

    private static void gain(Gain gain, Page page) {
        page.line(INDENT
                + (gain.pays()
                        ? "Predicted speedup: %s here, %s for the program."
                                .formatted(times(gain.speedup()), times(gain.programSpeedup()))
                        : "Not worth it: too little work runs side by side (predicted speedup %s)."
                                .formatted(times(gain.speedup()))));
    }

    private static void pipeline(Pipeline pipeline, Location loop, Page page) {
        int number = 1;
        for (Stage stage : pipeline.stages()) {
            page.paragraph(
                    INDENT,
                    "Stage %d, %s, %s: %s%s%s."
                            .formatted(
                                    number++,
                                    LoopText.percent(stage.share()),
                                    stage.replicable() ? "on any number of threads" : "in order",
                                    stage.code().isEmpty() ? "the loop itself" : spans(stage.code(), loop),
                                    listed("; takes ", stage.receives()),
                                    listed("; ordered by ", stage.orderedBy())));
        }
        if (!pipeline.privateData().isEmpty()) {
            page.paragraph(INDENT, ownCopies(pipeline.privateData()));
        }
        if (pipeline.queuesOutput()) {
            page.paragraph(
                    INDENT,
                    "Edit first: make the last stage's calls queue their text with the iteration, for it to write.");
        }
        if (pipeline.splitsStreams()) {
            page.paragraph(INDENT, "Note: input is read ahead of output, so it must not depend on that output.");
        }
    }

    private static void doacross(Doacross doacross, String label, Location loop, Page page) {
        long least = doacross.distances().get(0);
        page.paragraph(
                INDENT,
                "%s %s, wait until all iterations up to %d back have posted; post after %s, on every path. %s of an iteration overlaps."
                        .formatted(
                                label,
                                Words.place(doacross.waitBefore().start(), loop),
                                least,
                                Words.place(end(doacross.postAfter()), loop),
                                LoopText.percent(doacross.overlap())));
        if (!doacross.variables().isEmpty()) {
            page.paragraph(
                    INDENT, "Hold the other data as in a parallel loop:" + Pragma.clauses(doacross.variables()) + ".");
        }
    }

    static void tasks(Overlaps overlaps, List<LoopFinding> loops, Page page) {
        Set<Location> parallel = loops.stream()
                .filter(loop -> loop.judgement().advice().isPresent()
                        || loop.prospect().pipeline().isPresent())
                .map(LoopFinding::location)
                .collect(Collectors.toSet());
        // The calls in a parallel loop or a pipeline need no second entry, unless they recur.
        List<TaskGroup> groups = new ArrayList<>();
        overlaps.tasks().stream()
                .filter(group -> group.gain().share() >= LEAST_SHARE)
                .filter(group -> group.cutoffDepth().isPresent()
                        || group.loop().filter(parallel::contains).isEmpty()
                        || isPlanned(group, overlaps.plan()))
                .forEachOrdered(group -> {
                    if (group.kind() == TaskGroup.Kind.SPMD
                            || isPlanned(group, overlaps.plan())
                            || groups.stream().noneMatch(better -> shareLines(better, group))) {
                        groups.add(group);
                    }
                });
        if (!groups.isEmpty()) {
            page.heading("Tasks, independent as observed, by the time that they save");
        }
        groups.stream().limit(MOST_GROUPS).forEach(group -> group(group, page));
        more(groups.size() - MOST_GROUPS, page);
        List<BlockedTasks> blocked = overlaps.blockedTasks().stream()
                .filter(group -> group.share() >= LEAST_SHARE)
                .toList();
        if (!blocked.isEmpty()) {
            page.heading("Not tasks, because of shared state");
        }
        blocked.stream().limit(MOST_BLOCKED).forEach(group -> blocked(group, page));
        more(blocked.size() - MOST_BLOCKED, page);
    }

    private static boolean shareLines(TaskGroup one, TaskGroup other) {
        return one.members().stream()
                .anyMatch(member -> other.members().stream()
                        .anyMatch(rival ->
                                member.start().file().equals(rival.start().file())
                                        && member.start().line() <= rival.endLine()
                                        && rival.start().line() <= member.endLine()));
    }

    private static boolean isPlanned(TaskGroup group, Plan plan) {
        return plan.changes().stream()
                .anyMatch(change -> change.gain().equals(group.gain())
                        && change.location().equals(group.members().get(0).start()));
    }

    private static void more(int count, Page page) {
        if (count > 0) {
            page.heading("and " + count + " more; --format json lists all");
        }
    }

    private static void group(TaskGroup group, Page page) {
        Location start = group.members().get(0).start();
        page.heading("%s in %s: %s tasks, %s of the time"
                .formatted(
                        Words.place(start),
                        group.function(),
                        Words.of(group.kind()),
                        LoopText.percent(group.gain().share())));
        String members = spans(group.members(), start);
        page.paragraph(
                INDENT,
                group.loop()
                        .map(loop -> "Start a task for %s in each iteration of the loop at %s. Join after the loop."
                                .formatted(members, Words.place(loop, start)))
                        .orElseGet(() -> "Start a task for each of: " + members + ". Join "
                                + group.joinBefore()
                                        .map(join -> join(join, group))
                                        .orElse("right after the last, on every path.")));
        if (!group.followers().isEmpty()) {
            page.paragraph(
                    INDENT,
                    "Put off " + spans(group.followers(), start) + " until the task has ended, in their order.");
        }
        if (!group.privateData().isEmpty()) {
            page.paragraph(
                    INDENT,
                    group.loop().isPresent()
                            ? ownCopies(group.privateData())
                            : listed("Give each task its own ", group.privateData())
                                    + ", copied at its start; keep the value assigned last.");
        }
        if (!group.guarded().isEmpty()) {
            page.paragraph(INDENT, listed("Guard the updates of ", group.guarded()) + ", or make them a reduction.");
        }
        group.cutoffDepth()
                .ifPresent(depth -> page.line(INDENT + "Below depth " + depth + ", call a sequential copy."));
        gain(group.gain(), page);
    }

    private static String join(Location join, TaskGroup group) {
        Span last = group.members().get(group.members().size() - 1);
        return join.line() <= last.endLine()
                ? "before the results are used, at " + Words.place(join, last.start()) + "."
                : "before " + Words.place(join, last.start()) + ".";
    }

    private static void blocked(BlockedTasks group, Page page) {
        Location start = group.members().get(0).start();
        page.heading("%s in %s: %s%s, %s of the time"
                .formatted(
                        Words.place(start),
                        group.function(),
                        spans(group.members(), start),
                        group.members().size() == 1 ? " in a loop" : "",
                        LoopText.percent(group.share())));
        group.blockers().stream()
                .limit(MOST_BLOCKERS)
                .forEach(blocker -> page.paragraph(INDENT, "- " + Words.explain(blocker, start)));
        List<String> others = group.blockers().stream()
                .skip(MOST_BLOCKERS)
                .map(Blocker::subject)
                .toList();
        if (!others.isEmpty()) {
            page.paragraph(INDENT, listed("- likewise ", others));
        }
    }

    private static String spans(List<Span> spans, Location near) {
        return spans.stream()
                .limit(MOST_SPANS)
                .map(span -> Words.span(span, near))
                .collect(Collectors.joining(", ", "", spans.size() > MOST_SPANS ? " and more" : ""));
    }

    private static String ownCopies(List<String> names) {
        return listed("Give each iteration in flight its own copy of ", names) + "; keep the last one's.";
    }

    private static Location end(Span span) {
        return new Location(span.start().file(), span.endLine(), 1);
    }

    private static String listed(String label, List<String> names) {
        return names.isEmpty() ? "" : label + Words.names(names);
    }

    private static String times(double speedup) {
        return speedup < 0.005 ? "<0.01x" : String.format(Locale.ROOT, "%.2fx", speedup);
    }
}
