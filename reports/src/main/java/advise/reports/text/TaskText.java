package advise.reports.text;

import advise.findings.BlockedTasks;
import advise.findings.Findings;
import advise.findings.Location;
import advise.findings.LoopFinding;
import advise.findings.Plan;
import advise.findings.TaskGroup;
import advise.reports.wording.EvidenceWords;
import advise.reports.wording.TaskWords;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** The part of the text report on tasks. Groups come as many alternatives, so it shows only those worth reading. */
final class TaskText {
    private static final int MOST_GROUPS = 10;
    private static final int MOST_BLOCKED = 5;
    private static final double LEAST_SHARE = 0.01;

    private TaskText() {}

    static void write(Findings findings, Page page) {
        List<TaskGroup> groups = worthReading(findings);
        if (!groups.isEmpty()) {
            page.heading("Tasks, by the time that they save");
        }
        groups.stream().limit(MOST_GROUPS).forEach(group -> {
            group(group, page);
            EvidenceWords.brief(group.evidence(), TaskWords.start(group.members()))
                    .ifPresent(page::remark);
        });
        page.more("", groups.size() - MOST_GROUPS);
        List<BlockedTasks> blocked = findings.overlaps().blockedTasks().stream()
                .filter(group -> group.share() >= LEAST_SHARE)
                .toList();
        if (!blocked.isEmpty()) {
            page.heading("Not tasks, because of shared state");
        }
        blocked.stream().limit(MOST_BLOCKED).forEach(group -> blocked(group, page));
        page.more("", blocked.size() - MOST_BLOCKED);
    }

    static void group(TaskGroup group, Page page) {
        page.finding(TaskWords.start(group.members()), Style.GOOD, TaskWords.title(group));
        page.paragraph(TaskWords.summary(group.gain().share()));
        TaskWords.remarks(group).forEach(page::remark);
    }

    static void blocked(BlockedTasks group, Page page) {
        Location start = TaskWords.start(group.members());
        page.finding(start, Style.PLAIN, TaskWords.title(group));
        page.paragraph(TaskWords.summary(group.share()));
        LoopText.blockers(group.blockers(), start, page);
    }

    /** The calls in a parallel loop or a pipeline need no second entry, unless they recur. */
    private static List<TaskGroup> worthReading(Findings findings) {
        Plan plan = findings.overlaps().plan();
        Set<Location> parallel = findings.loops().stream()
                .filter(loop -> loop.judgement().advice().isPresent()
                        || loop.prospect().pipeline().isPresent())
                .map(LoopFinding::location)
                .collect(Collectors.toSet());
        List<TaskGroup> groups = new ArrayList<>();
        for (TaskGroup group : findings.overlaps().tasks()) {
            boolean apart = group.cutoffDepth().isPresent()
                    || group.loop().filter(parallel::contains).isEmpty();
            boolean best = group.kind() == TaskGroup.Kind.SPMD
                    || groups.stream().noneMatch(better -> shareLines(better, group));
            if (group.gain().share() >= LEAST_SHARE && ((apart && best) || isPlanned(group, plan))) {
                groups.add(group);
            }
        }
        return groups;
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
                        && change.location().equals(TaskWords.start(group.members())));
    }
}
