package advise.reports.text;

import advise.findings.Findings;
import advise.findings.FunctionFinding;
import advise.findings.Gain;
import advise.findings.LoopFinding;
import advise.findings.Plan;
import advise.findings.Share;
import advise.findings.Verdict;
import advise.profile.Run;
import advise.reports.wording.LoopWords;
import advise.reports.wording.OverlapWords;
import advise.reports.wording.RunWords;
import advise.reports.wording.Words;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;

/** The report for a programmer: the plan, the runs it rests on, the hot functions, the tasks, then the loops. */
public final class TextReport {
    private static final int MOST_CHANGES = 5;
    private static final int MOST_FUNCTIONS = 15;
    private static final int MOST_ITEMS = 10;

    private final Findings findings;
    private final Page page;

    private TextReport(Findings findings, Page page) {
        this.findings = findings;
        this.page = page;
    }

    public static String render(Findings findings, boolean colour) {
        var report = new TextReport(findings, new Page(colour));
        report.plan();
        report.omissions();
        report.runs();
        report.functions();
        TaskText.write(findings, report.page);
        report.loops();
        return report.page.toString();
    }

    private void plan() {
        Plan plan = findings.overlaps().plan();
        page.heading(OverlapWords.headline(plan));
        if (!plan.changes().isEmpty()) {
            page.line(Style.FAINT.on("    time  speedup"));
        }
        plan.changes().stream().limit(MOST_CHANGES).forEach(this::change);
        page.more("  ", plan.changes().size() - MOST_CHANGES);
    }

    private void change(Plan.Change change) {
        Gain gain = change.gain();
        page.wrap(
                "  %6s  %7s  ".formatted(Words.percent(gain.share()), Words.times(gain.speedup())),
                " ".repeat(21),
                (change.kind() instanceof Verdict verdict ? Style.of(verdict) : Style.GOOD).on(Words.of(change.kind())),
                Style.PLAIN.on(" %s at %s in %s"
                        .formatted(
                                change.isLoop() ? "loop" : "tasks",
                                Words.place(change.location()),
                                change.function())));
    }

    private void runs() {
        List<Run> partialFirst = findings.runs().stream()
                .sorted(Comparator.comparing(run -> run.cutShort().isEmpty()))
                .toList();
        list("Merged " + Words.count(partialFirst.size(), "run"), partialFirst, RunWords::describe);
    }

    private void omissions() {
        list(
                "Annotations that are not trusted; `advise check` says more",
                RunWords.distrusted(findings),
                RunWords::describe);
        list(RunWords.leftOut(findings), findings.leftOut(), RunWords::describe);
        list(
                RunWords.untraced(findings),
                findings.untraced(),
                function -> function.name() + "  " + Words.place(function.location()) + "  " + function.reason());
        RunWords.withoutDebugging(findings).ifPresent(text -> page.wrap("", "  ", Style.WARNING.on(text)));
    }

    private void functions() {
        if (findings.functions().isEmpty()) {
            return;
        }
        page.heading("Functions" + cutOff() + ", by share of the estimated run time");
        page.line(Style.FAINT.on("   total    self"));
        for (FunctionFinding function :
                findings.functions().stream().limit(MOST_FUNCTIONS).toList()) {
            Share share = function.share();
            page.wrap(
                    "  %6s  %6s  ".formatted(Words.percent(share.inclusive()), Words.percent(share.exclusive())),
                    " ".repeat(20),
                    Style.PLAIN.on(function.name() + "  " + Words.place(function.location())));
        }
        page.more("  ", findings.functions().size() - MOST_FUNCTIONS);
    }

    private void loops() {
        List<LoopFinding> ran = findings.loops().stream()
                .filter(loop -> loop.judgement().verdict() != Verdict.NOT_RUN && !LoopWords.isOutOfFocus(loop))
                .toList();
        List<LoopFinding> idle = findings.loops().stream()
                .filter(loop -> loop.judgement().verdict() == Verdict.NOT_RUN)
                .toList();
        if (ran.isEmpty()) {
            page.heading("No loop" + cutOff() + " ran.");
        } else {
            page.heading("Loops" + cutOff() + ", hottest first");
            page.wrap(
                    "",
                    "",
                    Style.FAINT.on("What is proven holds for every input; what is observed held in the runs above."
                            + " `advise explain FILE:LINE` shows the code, the evidence and the next step."));
        }
        ran.forEach(loop -> LoopText.write(loop, page));
        RunWords.outOfFocus(findings).ifPresent(page::heading);
        list(
                Words.count(idle.size(), "loop") + " never ran (not-run)",
                idle,
                loop -> Words.place(loop.location()) + " in " + loop.function());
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

    /** Nothing if there are no items. */
    private <T> void list(String heading, List<T> items, Function<T, String> line) {
        if (!items.isEmpty()) {
            page.heading(heading);
        }
        items.stream()
                .limit(MOST_ITEMS)
                .forEach(item -> page.wrap("  ", Page.INDENT, Style.PLAIN.on(line.apply(item))));
        page.more("  ", items.size() - MOST_ITEMS);
    }
}
