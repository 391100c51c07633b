package advise.reports.text;

import advise.findings.Blocker;
import advise.findings.CallSite;
import advise.findings.Diagnosis;
import advise.findings.Diagnosis.Trail;
import advise.findings.LoopFinding;
import advise.findings.NextStep;
import advise.findings.Survey;
import advise.findings.Verdict;
import advise.reports.wording.AnnotationWords;
import advise.reports.wording.BlockerWords;
import advise.reports.wording.EvidenceWords;
import advise.reports.wording.LoopWords;
import advise.reports.wording.Remark;
import advise.reports.wording.StepWords;
import advise.reports.wording.Words;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Everything about one loop. It ends with the next step, which is then what a terminal shows last. */
record LoopExplanation(Survey survey, Diagnosis diagnosis, Page page) {
    private static final int MOST_BLOCKERS = 10;
    private static final int MOST_DOUBTS = 3;

    void write() {
        LoopFinding loop = diagnosis.loop();
        Verdict verdict = loop.judgement().verdict();
        LoopText.heading(loop, page);
        excerpt(Style.of(verdict), new Excerpt.Caret(loop.location(), "", false, ""));
        page.paragraph(LoopWords.meaning(verdict));
        if (verdict != Verdict.NOT_RUN) {
            page.paragraph(LoopWords.summary(loop));
        }
        page.remark(LoopWords.characteristics(loop.characteristics()));
        blockers();
        section("In parallel", LoopWords.remarks(loop));
        roles(loop);
        evidence(loop);
        annotations(loop);
        survey.findings().overlaps().tasks().stream()
                .filter(group -> group.loop().equals(Optional.of(loop.location())))
                .filter(group ->
                        group.gain().pays() && loop.judgement().advice().isEmpty())
                .forEach(group -> TaskText.group(group, page));
        steps(loop);
    }

    private void blockers() {
        List<Trail> trails = BlockerWords.onePerSubject(diagnosis.trails(), Trail::blocker);
        trails.stream().limit(MOST_BLOCKERS).forEach(this::blocker);
        page.more("", trails.size() - MOST_BLOCKERS);
    }

    private void blocker(Trail trail) {
        Blocker blocker = trail.blocker();
        Style style = blocker.kind().conclusive() ? Style.BAD : Style.UNSURE;
        List<String> ends = BlockerWords.ends(blocker);
        page.finding(blocker.from(), style, "blocker: " + BlockerWords.explain(blocker, blocker.from()));
        if (ends.isEmpty()) {
            return;
        }
        var from =
                new Excerpt.Caret(blocker.from(), blocker.subject(), blocker.kind() == Blocker.Kind.WAR, ends.get(0));
        var to = new Excerpt.Caret(
                blocker.to(), blocker.subject(), blocker.kind() == Blocker.Kind.RAW, ends.get(ends.size() - 1));
        boolean sameWay = blocker.from().file().equals(blocker.to().file())
                && trail.fromCalls().equals(trail.toCalls());
        if (ends.size() == 1) {
            excerpt(style, from);
        } else if (sameWay) {
            pair(style, from, to);
        } else {
            excerpt(style, from);
            calls(trail.fromCalls());
            page.line(Page.INDENT + Words.place(blocker.to()) + ":");
            excerpt(style, to);
        }
        calls(ends.size() == 1 ? trail.fromCalls() : trail.toCalls());
    }

    /** Innermost first, as in a stack trace. */
    private void calls(List<CallSite> calls) {
        for (int i = calls.size() - 1; i >= 0; i--) {
            CallSite call = calls.get(i);
            page.wrap(
                    Page.INDENT,
                    Page.INDENT + "  ",
                    Style.PLAIN.on(
                            "in %s, called at %s".formatted(call.callee().name(), Words.place(call.location()))));
        }
    }

    private void roles(LoopFinding loop) {
        Map<String, String> roles = LoopWords.roles(loop);
        if (!roles.isEmpty()) {
            page.heading("Variables");
        }
        roles.forEach((role, names) ->
                page.wrap(Page.INDENT + "%-15s".formatted(role), " ".repeat(19), Style.CODE.on(names)));
    }

    private void evidence(LoopFinding loop) {
        if (!LoopWords.offersSomething(loop)) {
            return;
        }
        section(
                "Evidence",
                EvidenceWords.remarks(loop.evidence(), loop.annotations().reliances(), loop.location()));
        loop.evidence().doubts().stream()
                .filter(doubt -> doubt.from().file().equals(loop.location().file()))
                .map(doubt -> new Excerpt.Caret(doubt.from(), doubt.subject(), false, "unproven"))
                .distinct()
                .limit(MOST_DOUBTS)
                .forEach(caret -> excerpt(Style.UNSURE, caret));
    }

    private void annotations(LoopFinding loop) {
        section("Annotations", AnnotationWords.remarks(loop.annotations(), loop.location()));
        loop.annotations().suggestions().stream()
                .filter(AnnotationWords::isStatement)
                .forEach(suggestion -> excerpt(
                        Style.GOOD,
                        new Excerpt.Caret(suggestion.place(), "", false, suggestion.text() + " goes here")));
    }

    private void steps(LoopFinding loop) {
        List<NextStep> steps = diagnosis.steps();
        if (!steps.isEmpty()) {
            page.heading(steps.size() == 1 ? "Next step" : "Next steps");
        }
        steps.forEach(step -> page.paragraph("- " + StepWords.explain(step, loop)));
    }

    private void section(String heading, List<Remark> remarks) {
        if (!remarks.isEmpty()) {
            page.heading(heading);
        }
        remarks.forEach(page::remark);
    }

    private void pair(Style style, Excerpt.Caret from, Excerpt.Caret to) {
        if (from.place().line() == to.place().line()) {
            excerpt(style, from, to);
        } else {
            excerpt(style, from);
            excerpt(style, to);
        }
    }

    private void excerpt(Style style, Excerpt.Caret... carets) {
        Excerpt.write(survey, List.of(carets), style, page);
    }
}
