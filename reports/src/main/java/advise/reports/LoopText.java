package advise.reports;

import advise.findings.Advice;
import advise.findings.Blocker;
import advise.findings.Caveat;
import advise.findings.Edit;
import advise.findings.Judgement;
import advise.findings.Location;
import advise.findings.LoopFinding;
import advise.findings.Verdict;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** One loop's entry in the text report. */
final class LoopText {
    private static final String INDENT = "    ";
    private static final int MOST_BLOCKERS = 6;
    private static final int MOST_LINE_RANGES = 12;

    private LoopText() {}

    static void write(LoopFinding loop, int rank, Page page) {
        Judgement judgement = loop.judgement();
        page.heading("%-3s %s in %s: %s"
                .formatted(rank + ".", Words.place(loop.location()), loop.function(), verdict(judgement.verdict())));
        page.line(INDENT
                + "%s of the time, %s in its own statements; %s, entered %s"
                        .formatted(
                                percent(loop.share().inclusive()),
                                percent(loop.share().exclusive()),
                                Words.count(loop.iterations(), "iteration"),
                                loop.instances() == 1 ? "once" : Words.count(loop.instances(), "time")));
        judgement
                .advice()
                .ifPresentOrElse(
                        advice -> advise(advice, loop.uncoveredLines(), page),
                        () -> explain(judgement.blockers(), loop.location(), page));
        OverlapText.prospect(loop.prospect(), loop.location(), page);
    }

    static String percent(double share) {
        return share > 0 && share < 0.0005 ? "<0.1%" : String.format(Locale.ROOT, "%.1f%%", 100 * share);
    }

    private static String verdict(Verdict verdict) {
        return Words.of(verdict)
                + switch (verdict) {
                    case DOALL -> " (parallel, as observed)";
                    case REDUCTION -> " (parallel with a reduction, as observed)";
                    case PIPELINE -> " (its stages can overlap, as observed)";
                    case DOACROSS -> " (its iterations can overlap, as observed)";
                    case UNDECIDED -> " (the runs cannot tell)";
                    case SEQUENTIAL, NOT_RUN -> "";
                };
    }

    private static void advise(Advice advice, List<Integer> uncovered, Page page) {
        remarks("Edit first", advice.edits(), Edit::subject, Words::explain, page);
        page.line(INDENT + (advice.edits().isEmpty() ? "" : "Only then: ") + Pragma.of(advice));
        remarks("Note", advice.caveats(), Caveat::subject, Words::explain, page);
        if (!uncovered.isEmpty()) {
            page.paragraph(
                    INDENT,
                    "Note: no run reached code on line" + (uncovered.size() == 1 ? " " : "s ") + ranges(uncovered)
                            + ".");
        }
    }

    /** Says each sentence once, for all its subjects. */
    private static <T> void remarks(
            String label, List<T> items, Function<T, String> subject, Function<T, String> sentence, Page page) {
        items.stream()
                .collect(Collectors.groupingBy(
                        sentence, LinkedHashMap::new, Collectors.mapping(subject, Collectors.joining(", "))))
                .forEach((text, subjects) -> page.paragraph(INDENT, label + " (" + subjects + "): " + text + "."));
    }

    /** Shows one blocker for each subject, so that many on one array do not hide the others. */
    private static void explain(List<Blocker> blockers, Location loop, Page page) {
        Set<String> subjects = new HashSet<>();
        List<Blocker> shown = blockers.stream()
                .filter(blocker -> blocker.subject().isEmpty() || subjects.add(blocker.subject()))
                .toList();
        shown.stream()
                .limit(MOST_BLOCKERS)
                .forEach(blocker -> page.paragraph(INDENT, "- " + Words.explain(blocker, loop)));
        if (shown.size() > MOST_BLOCKERS) {
            page.line(INDENT + "- and " + (shown.size() - MOST_BLOCKERS) + " more; --format json lists them");
        }
    }

    private static String ranges(List<Integer> lines) {
        List<String> ranges = new ArrayList<>();
        int first = 0;
        for (int i = 0; i < lines.size(); i++) {
            if (i + 1 == lines.size() || lines.get(i + 1) != lines.get(i) + 1) {
                ranges.add(first == i ? lines.get(i).toString() : lines.get(first) + "-" + lines.get(i));
                first = i + 1;
            }
        }
        return ranges.stream()
                .limit(MOST_LINE_RANGES)
                .collect(Collectors.joining(", ", "", ranges.size() > MOST_LINE_RANGES ? " and more" : ""));
    }
}
