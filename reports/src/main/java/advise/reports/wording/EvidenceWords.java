package advise.reports.wording;

import advise.findings.Doubt;
import advise.findings.Evidence;
import advise.findings.Location;
import advise.findings.Reliance;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** The sentences on how far a verdict can be trusted: its level, its doubts, and the tests that would settle them. */
public final class EvidenceWords {
    private static final int MOST_DOUBTS = 8;

    private EvidenceWords() {}

    public static String level(Evidence evidence) {
        return Words.of(evidence.level());
    }

    /** All that there is to say, for a view of one finding. */
    public static List<Remark> remarks(Evidence evidence, List<Reliance> reliances, Location near) {
        List<String> texts = new ArrayList<>();
        texts.add(
                switch (evidence.level()) {
                    case PROVEN -> "Proven: it holds for every input.";
                    case ANNOTATED -> "Annotated: it holds for every input if the program's annotations do.";
                    case OBSERVED -> "Observed: it held in the recorded runs, and another input may differ.";
                });
        reliances.forEach(reliance -> texts.add(AnnotationWords.explain(reliance, near)));
        List<String> doubts = evidence.doubts().stream()
                .map(doubt -> "Unproven: " + explain(doubt, near) + ".")
                .distinct()
                .toList();
        doubts.stream().limit(MOST_DOUBTS).forEach(texts::add);
        if (doubts.size() > MOST_DOUBTS) {
            texts.add("--format json lists " + (doubts.size() - MOST_DOUBTS) + " more doubts.");
        }
        if (evidence.isGuarded()) {
            texts.add(evidence.guards().stream()
                    .map(GuardWords::of)
                    .collect(Collectors.joining("; ", "A test before the loop settles all that: ", ".")));
        }
        if (!evidence.premises().isEmpty()) {
            texts.add(evidence.premises().stream()
                    .map(premise -> premise.macro() + " = " + premise.value())
                    .distinct()
                    .collect(Collectors.joining(", ", "That takes the macros as they were: ", ".")));
        }
        return texts.stream()
                .map(text -> new Remark(Remark.Kind.EVIDENCE, text))
                .toList();
    }

    /** The first doubt, for a list of many findings. */
    public static Optional<Remark> brief(Evidence evidence, Location near) {
        int others = evidence.doubts().size() - 1;
        return evidence.doubts().stream()
                .findFirst()
                .map(doubt -> new Remark(
                        Remark.Kind.EVIDENCE,
                        "Unproven: " + explain(doubt, near) + (others > 0 ? ", and " + others + " more." : ".")
                                + (evidence.isGuarded() ? " A test before the loop can tell." : "")));
    }

    public static String explain(Doubt doubt, Location near) {
        String one = doubt.subject() + " at " + Words.place(doubt.from(), near);
        String to = Words.place(doubt.to(), near);
        String both =
                doubt.from().line() == doubt.to().line() && doubt.subject().equals(doubt.other())
                        ? one
                        : one + " and " + doubt.other() + " at " + to;
        return switch (doubt.kind()) {
                    case MAY_OVERLAP -> (both.equals(one) ? "two uses of " : "") + both + " might overlap";
                    case INDIRECT_INDEX -> "an index or pointer in memory might repeat for " + both;
                    case SUBSCRIPTS -> "parallel accesses might reach one element through " + both;
                    case STALE_READ -> one + " might be read before its iteration has written it";
                    case LIVE_AFTER -> one + " might be read after the loop, at " + to;
                    case OTHER_USE -> one + " is also used at " + to + ", in a way that its role does not cover";
                    case CARRIED_SCALAR -> one + " might carry a value to another iteration";
                    case COUNT -> "the bound or a step might change, or the index wrap, at " + to;
                    case IO -> one + " might do I/O";
                    case HIDDEN_STATE -> one + " might change state inside the C library";
                    case NO_RETURN -> one + " might not return in the ordinary way";
                    case UNKNOWN_CALL -> one + " is neither traced nor modelled";
                    case ERRNO -> one + " might set errno, which is read later";
                    case SPECIAL_MEMORY -> one + " is volatile, atomic, thread-local or from alloca";
                    case MACRO ->
                        "another build might change a number at " + to + " that comes from "
                                + (doubt.subject().isEmpty() ? "macros" : "a part of " + doubt.subject());
                    case OTHER_COPY -> "the code at " + to + " is also compiled in a copy that hardly ran";
                    case NOT_ANALYSED -> "proofs are made for C only";
                    case TOO_COMPLEX -> "the code at " + to + " is beyond the analysis";
                }
                + (doubt.neverRan() ? " (code that never ran)" : "");
    }
}
