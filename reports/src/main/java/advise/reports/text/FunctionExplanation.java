package advise.reports.text;

import advise.findings.CallSite;
import advise.findings.Definition;
import advise.findings.LoopFinding;
import advise.findings.Overlaps;
import advise.findings.Survey;
import advise.reports.wording.EvidenceWords;
import advise.reports.wording.LoopWords;
import advise.reports.wording.TaskWords;
import advise.reports.wording.Words;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;

/** Everything about one function: what it costs, its loops and tasks, and the calls to and from it. */
record FunctionExplanation(Survey survey, Definition function, Page page) {
    private static final int MOST_ROWS = 12;
    private static final int MOST_GROUPS = 4;

    void write() {
        page.finding(function.location(), Style.STRONG, "function " + function.name());
        Excerpt.write(
                survey,
                List.of(new Excerpt.Caret(function.location(), function.name(), false, "")),
                Style.STRONG,
                page);
        page.paragraph(survey.findings().functions().stream()
                .filter(ran ->
                        ran.location().equals(function.location()) && ran.name().equals(function.name()))
                .map(ran -> LoopWords.share(ran.share()) + ".")
                .findFirst()
                .orElse("It never ran. Train on an input that reaches it."));
        calls("Called from", call -> call.callee().equals(function), CallSite::caller);
        calls(
                "Calls",
                call -> function.holds(call.location()),
                call -> call.callee().name());
        loops();
        tasks();
    }

    private void calls(String heading, Predicate<CallSite> wanted, Function<CallSite, String> other) {
        List<CallSite> calls = survey.calls().stream()
                .filter(wanted)
                .sorted(Comparator.comparingDouble(call -> -call.share()))
                .toList();
        list(
                heading,
                calls,
                call -> page.wrap(
                        "  %6s  ".formatted(Words.percent(call.share())),
                        " ".repeat(12),
                        Style.PLAIN.on("%s at %s, %s"
                                .formatted(
                                        other.apply(call),
                                        Words.place(call.location()),
                                        Words.count(call.count(), "call")))));
    }

    private void loops() {
        List<LoopFinding> loops = survey.findings().loops().stream()
                .filter(loop -> function.holds(loop.location()))
                .toList();
        list("Loops, hottest first", loops, loop -> LoopText.row(loop, page));
    }

    private void tasks() {
        Overlaps overlaps = survey.findings().overlaps();
        overlaps.tasks().stream()
                .filter(group -> function.holds(TaskWords.start(group.members())))
                .limit(MOST_GROUPS)
                .forEach(group -> {
                    TaskText.group(group, page);
                    EvidenceWords.remarks(group.evidence(), List.of(), function.location())
                            .forEach(page::remark);
                });
        overlaps.blockedTasks().stream()
                .filter(group -> function.holds(TaskWords.start(group.members())))
                .limit(MOST_GROUPS)
                .forEach(group -> TaskText.blocked(group, page));
    }

    private <T> void list(String heading, List<T> items, Consumer<T> row) {
        if (!items.isEmpty()) {
            page.heading(heading);
        }
        items.stream().limit(MOST_ROWS).forEach(row);
        page.more("  ", items.size() - MOST_ROWS);
    }
}
