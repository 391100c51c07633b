package advise.reports.wording;

import advise.findings.Blocker;
import advise.findings.Caveat;
import advise.findings.Characteristics;
import advise.findings.Edit;
import advise.findings.LoopFinding;
import advise.findings.Share;
import advise.findings.Verdict;
import advise.reports.wording.Remark.Kind;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** What every format says about a loop. */
public final class LoopWords {
    private LoopWords() {}

    /** As in {@code doall loop in main (parallel, proven)}. */
    public static String title(LoopFinding loop) {
        String evidence = EvidenceWords.level(loop.evidence());
        Verdict verdict = loop.judgement().verdict();
        return Words.of(verdict) + " loop in " + loop.function()
                + switch (verdict) {
                    case DOALL, REDUCTION -> " (parallel, " + evidence + ")";
                    case PIPELINE, DOACROSS -> " (can overlap, " + evidence + ")";
                    case UNDECIDED -> " (the runs cannot tell)";
                    case SEQUENTIAL, NOT_RUN -> "";
                };
    }

    public static String meaning(Verdict verdict) {
        return switch (verdict) {
            case DOALL -> "The iterations are independent.";
            case REDUCTION -> "The iterations are independent, but for reductions.";
            case PIPELINE -> "The iterations depend on each other, but the body splits into stages that can overlap.";
            case DOACROSS -> "The iterations depend on each other at fixed distances, and can overlap.";
            case UNDECIDED -> "The runs cannot tell whether the iterations are independent.";
            case SEQUENTIAL -> "The iterations must run in order.";
            case NOT_RUN -> "The body never ran.";
        };
    }

    public static String share(Share share) {
        return "%s of the time, %s itself"
                .formatted(Words.percent(share.inclusive()), Words.percent(share.exclusive()));
    }

    public static String summary(LoopFinding loop) {
        return "%s; %s, entered %s."
                .formatted(
                        share(loop.share()),
                        Words.count(loop.iterations(), "iteration"),
                        loop.instances() == 1 ? "once" : Words.count(loop.instances(), "time"));
    }

    /** How to run it in parallel, what to know first, and what it gains. The level of evidence has words of its own. */
    public static List<Remark> remarks(LoopFinding loop) {
        List<Remark> remarks = new ArrayList<>();
        loop.judgement().advice().ifPresent(advice -> {
            remarks.addAll(grouped(Kind.EDIT, "Edit first", advice.edits(), Edit::subject, AdviceWords::explain));
            if (!advice.edits().isEmpty()) {
                remarks.add(new Remark(Kind.EDIT, "Only then is this right:"));
            }
            remarks.add(
                    new Remark(Kind.CODE, loop.location().isJava() ? ParallelStream.of(advice) : Pragma.of(advice)));
            remarks.addAll(grouped(Kind.NOTE, "Note", advice.caveats(), Caveat::subject, AdviceWords::explain));
        });
        if (offersSomething(loop)
                && !loop.evidence().isCertain()
                && !loop.uncoveredLines().isEmpty()) {
            remarks.add(
                    new Remark(Kind.EVIDENCE, "No run reached code on " + Words.lines(loop.uncoveredLines()) + "."));
        }
        remarks.addAll(OverlapWords.remarks(loop.prospect(), loop.location()));
        return remarks;
    }

    /** Such loops get one line together, where findings are listed. */
    public static boolean isOutOfFocus(LoopFinding loop) {
        return loop.judgement().blockers().stream().anyMatch(blocker -> blocker.kind() == Blocker.Kind.OUT_OF_FOCUS);
    }

    /** Whether the verdict has a way to use threads. */
    public static boolean offersSomething(LoopFinding loop) {
        return loop.judgement().advice().isPresent() || loop.prospect().gain().isPresent();
    }

    /** Says each sentence once, for all its subjects. */
    private static <T> List<Remark> grouped(
            Kind kind, String label, List<T> items, Function<T, String> subject, Function<T, String> sentence) {
        return items.stream()
                .collect(Collectors.groupingBy(
                        sentence, LinkedHashMap::new, Collectors.mapping(subject, Collectors.joining(", "))))
                .entrySet()
                .stream()
                .map(said -> new Remark(kind, label + " (" + said.getValue() + "): " + said.getKey() + "."))
                .toList();
    }

    /** The names that have each role, as in {@code reduction +} and {@code sum, mean}. */
    public static Map<String, String> roles(LoopFinding loop) {
        return loop.judgement().variables().stream()
                .collect(Collectors.groupingBy(
                        variable -> Words.of(variable.role())
                                + variable.operator()
                                        .map(operator -> " " + operator.symbol())
                                        .orElse(""),
                        LinkedHashMap::new,
                        Collectors.mapping(
                                variable -> variable.name()
                                        + variable.step()
                                                .map(step -> " (step " + step + ")")
                                                .orElse(""),
                                Collectors.joining(", "))));
    }

    public static Remark characteristics(Characteristics code) {
        return new Remark(
                Kind.FORM,
                "%s, %s%s; %s%s%s."
                        .formatted(
                                Words.count(code.lines(), "line"),
                                Words.count(code.statements(), "statement"),
                                Words.listed("; controlled by ", code.controlVariables()),
                                code.flaws().isEmpty()
                                        ? "well-formed"
                                        : code.flaws().stream()
                                                .map(flaw -> Words.of(flaw).replace('-', ' '))
                                                .collect(Collectors.joining(", ", "not well-formed (", ")")),
                                code.pointerArithmetic() ? "; has pointer arithmetic" : "",
                                code.io() ? "; may do I/O" : ""));
    }
}
