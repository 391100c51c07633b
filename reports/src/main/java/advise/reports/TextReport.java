package advise.reports;

import advise.findings.Findings;
import advise.findings.LoopFinding;
import advise.findings.Verdict;
import advise.profile.Run;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;

/** The report for a programmer: the plan, the runs it rests on, the hot functions, the tasks, then the loops. */
public final class TextReport {
    private static final int MOST_RUNS = 10;
    private static final int MOST_FUNCTIONS = 15;
    private static final int MOST_NAMES = 10;

    private final Findings findings;
    private final Page page = new Page();

    private TextReport(Findings findings) {
        this.findings = findings;
    }

    public static String render(Findings findings) {
        var report = new TextReport(findings);
        OverlapText.plan(findings.overlaps().plan(), report.page);
        report.runs();
        report.omissions();
        report.functions();
        OverlapText.tasks(findings.overlaps(), findings.loops(), report.page);
        report.loops();
        return report.page.toString();
    }

    private void runs() {
        page.heading("Merged " + Words.count(findings.runs().size(), "run"));
        List<Run> partialFirst = findings.runs().stream()
                .sorted(Comparator.comparing(run -> run.cutShort().isEmpty()))
                .toList();
        list(
                partialFirst,
                MOST_RUNS,
                run -> describe(run)
                        + run.cutShort().map(why -> "  [partial: " + why + "]").orElse(""));
    }

    private void omissions() {
        if (!findings.leftOut().isEmpty()) {
            page.heading("Left out " + Words.count(findings.leftOut().size(), "run") + " of older code");
            list(
                    findings.leftOut(),
                    MOST_RUNS,
                    left -> describe(left.run()) + "  [" + left.changedFile()
                            + (left.edited() ? " has changed]" : " was since built with other options]"));
        }
        if (!findings.untraced().isEmpty()) {
            page.heading("Not traced: " + Words.count(findings.untraced().size(), "function")
                    + ", whose loops and time are missing below");
            list(
                    findings.untraced(),
                    MOST_NAMES,
                    function -> function.name() + "  " + Words.place(function.location()) + "  " + function.reason());
        }
    }

    private void functions() {
        if (findings.functions().isEmpty()) {
            return;
        }
        page.heading("Functions" + cutOff() + ", by share of the estimated run time");
        page.line("   total    self");
        list(
                findings.functions(),
                MOST_FUNCTIONS,
                function -> "%6s  %6s  %s  %s"
                        .formatted(
                                LoopText.percent(function.share().inclusive()),
                                LoopText.percent(function.share().exclusive()),
                                function.name(),
                                Words.place(function.location())));
    }

    private void loops() {
        List<LoopFinding> ran = findings.loops().stream()
                .filter(loop -> loop.judgement().verdict() != Verdict.NOT_RUN)
                .toList();
        List<LoopFinding> idle = findings.loops().stream()
                .filter(loop -> loop.judgement().verdict() == Verdict.NOT_RUN)
                .toList();
        if (ran.isEmpty()) {
            page.heading("No loop" + cutOff() + " ran.");
        } else {
            page.heading("Loops" + cutOff() + ", hottest first");
            page.paragraph(
                    "",
                    "A parallel verdict is observed: it held on the runs above, and another input may behave differently.");
        }
        for (int i = 0; i < ran.size(); i++) {
            LoopText.write(ran.get(i), i + 1, page);
        }
        if (!idle.isEmpty()) {
            page.heading(Words.count(idle.size(), "loop") + " never ran (not-run)");
            list(idle, MOST_NAMES, loop -> Words.place(loop.location()) + " in " + loop.function());
        }
    }

    private String cutOff() {
        return findings.threshold().stream()
                .mapToObj(share -> " above "
                        + BigDecimal.valueOf(share)
                                .movePointRight(2)
                                .round(MathContext.DECIMAL32)
                                .stripTrailingZeros()
                                .toPlainString()
                        + "%")
                .findFirst()
                .orElse("");
    }

    private <T> void list(List<T> items, int most, Function<T, String> line) {
        items.stream().limit(most).forEach(item -> page.line("  " + line.apply(item)));
        if (items.size() > most) {
            page.line("  and " + (items.size() - most) + " more; --format json lists all");
        }
    }

    private static String describe(Run run) {
        return run.started().truncatedTo(ChronoUnit.SECONDS) + "  " + String.join(" ", run.command());
    }
}
