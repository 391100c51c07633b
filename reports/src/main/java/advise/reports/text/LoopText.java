package advise.reports.text;

import advise.findings.Blocker;
import advise.findings.Gain;
import advise.findings.Location;
import advise.findings.LoopFinding;
import advise.findings.Suggestion;
import advise.findings.Verdict;
import advise.reports.wording.AnnotationWords;
import advise.reports.wording.BlockerWords;
import advise.reports.wording.EvidenceWords;
import advise.reports.wording.LoopWords;
import advise.reports.wording.Words;
import java.util.List;

/** One loop's entry in the text report. */
final class LoopText {
    private static final int MOST_BLOCKERS = 6;
    private static final int MOST_SUGGESTIONS = 4;

    private LoopText() {}

    static void heading(LoopFinding loop, Page page) {
        page.finding(loop.location(), Style.of(loop.judgement().verdict()), LoopWords.title(loop));
    }

    static void write(LoopFinding loop, Page page) {
        Location near = loop.location();
        heading(loop, page);
        page.paragraph(LoopWords.summary(loop));
        blockers(loop.judgement().blockers(), near, page);
        LoopWords.remarks(loop).forEach(page::remark);
        if (loop.prospect().gain().filter(Gain::pays).isPresent()) {
            EvidenceWords.brief(loop.evidence(), near).ifPresent(page::remark);
        }
        loop.annotations().reliances().forEach(reliance -> page.paragraph(AnnotationWords.explain(reliance, near)));
        List<Suggestion> suggestions = loop.annotations().suggestions();
        suggestions.stream()
                .limit(MOST_SUGGESTIONS)
                .forEach(suggestion -> page.paragraph(AnnotationWords.brief(suggestion, near)));
        page.more(Page.INDENT, suggestions.size() - MOST_SUGGESTIONS);
    }

    static void blockers(List<Blocker> blockers, Location near, Page page) {
        List<Blocker> shown = BlockerWords.onePerSubject(blockers, blocker -> blocker);
        shown.stream()
                .limit(MOST_BLOCKERS)
                .forEach(blocker -> page.paragraph("- " + BlockerWords.explain(blocker, near)));
        page.more(Page.INDENT + "- ", shown.size() - MOST_BLOCKERS);
    }

    /** One row of a list of loops. */
    static void row(LoopFinding loop, Page page) {
        Verdict verdict = loop.judgement().verdict();
        page.wrap(
                "  %6s  ".formatted(Words.percent(loop.share().inclusive())),
                " ".repeat(12),
                Style.of(verdict).on(Words.of(verdict)),
                Style.PLAIN.on(" loop at " + Words.place(loop.location()) + " in " + loop.function()));
    }
}
