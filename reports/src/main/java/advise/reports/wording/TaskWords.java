package advise.reports.wording;

import advise.findings.BlockedTasks;
import advise.findings.Location;
import advise.findings.Span;
import advise.findings.TaskGroup;
import advise.reports.wording.Remark.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** What every format says about a group of tasks, or a near miss. */
public final class TaskWords {
    private TaskWords() {}

    /** A group goes by its first member. */
    public static Location start(List<Span> members) {
        return members.get(0).start();
    }

    public static String title(TaskGroup group) {
        return "%s tasks in %s (independent, %s)"
                .formatted(Words.of(group.kind()), group.function(), EvidenceWords.level(group.evidence()));
    }

    public static String title(BlockedTasks group) {
        return "not tasks in %s: %s%s"
                .formatted(
                        group.function(),
                        Words.spans(group.members(), start(group.members())),
                        group.members().size() == 1 ? " in a loop" : "");
    }

    public static String summary(double share) {
        return Words.percent(share) + " of the time.";
    }

    public static List<Remark> remarks(TaskGroup group) {
        Location start = start(group.members());
        List<Remark> remarks = new ArrayList<>();
        Consumer<String> method = text -> remarks.add(new Remark(Kind.METHOD, text));
        method.accept(spawning(group, start));
        if (start.isJava()) {
            method.accept(
                    group.cutoffDepth().isPresent()
                            ? "Use fork/join: make the method a `RecursiveTask` or a `RecursiveAction`, `fork()` the calls and `join()` them."
                            : "Start each with `CompletableFuture.supplyAsync`, and `join()` it.");
        }
        if (!group.followers().isEmpty()) {
            method.accept(
                    "Put off " + Words.spans(group.followers(), start) + " until the task has ended, in their order.");
        }
        if (!group.privateData().isEmpty()) {
            method.accept(
                    group.loop().isPresent()
                            ? OverlapWords.ownCopies(group.privateData()).text()
                            : Words.listed("Give each task its own ", group.privateData())
                                    + ", copied at its start; keep the value assigned last.");
        }
        if (!group.guarded().isEmpty()) {
            method.accept(Words.listed("Guard the updates of ", group.guarded()) + ", or make them a reduction.");
        }
        group.cutoffDepth().ifPresent(depth -> method.accept("Below depth " + depth + ", call a sequential copy."));
        remarks.add(OverlapWords.gain(group.gain()));
        return remarks;
    }

    private static String spawning(TaskGroup group, Location start) {
        String members = Words.spans(group.members(), start);
        return group.loop()
                .map(loop -> "Start a task for %s in each iteration of the loop at %s. Join after the loop."
                        .formatted(members, Words.place(loop, start)))
                .orElseGet(() -> "Start a task for each of: " + members + ". Join "
                        + group.joinBefore()
                                .map(join -> join(join, group))
                                .orElse("right after the last, on every path."));
    }

    private static String join(Location join, TaskGroup group) {
        Span last = group.members().get(group.members().size() - 1);
        return join.line() <= last.endLine()
                ? "before the results are used, at " + Words.place(join, last.start()) + "."
                : "before " + Words.place(join, last.start()) + ".";
    }
}
