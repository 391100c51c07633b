package advise.reports.text;

import advise.findings.AnnotationCheck;
import advise.findings.Location;
import advise.reports.wording.Words;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The outcome of {@code advise check}, as a compiler would print it: editors and CI know that form. */
public final class CheckReport {
    private CheckReport() {}

    public static String of(List<AnnotationCheck> checks) {
        var text = new StringBuilder();
        checks.stream()
                .filter(check -> check.outcome() != AnnotationCheck.Outcome.HELD)
                .sorted(Comparator.comparing(AnnotationCheck::outcome).reversed())
                .forEach(check -> {
                    text.append(line(check.location(), severity(check.outcome()), check.message()));
                    check.notes().forEach(note -> text.append(line(note.location(), "note", note.message())));
                });
        return text.append(summary(checks)).append('\n').toString();
    }

    private static String line(Location place, String severity, String message) {
        return Words.visible("%s:%d: %s: %s".formatted(Words.place(place), place.column(), severity, message)) + "\n";
    }

    private static String severity(AnnotationCheck.Outcome outcome) {
        return switch (outcome) {
            case REFUTED, IGNORED -> "error";
            case DOUBTFUL, NOT_EXERCISED -> "warning";
            default -> "note";
        };
    }

    private static String summary(List<AnnotationCheck> checks) {
        if (checks.isEmpty()) {
            return "The recorded program has no annotations; 'advise annotate' suggests some.";
        }
        return checks.stream()
                .collect(Collectors.groupingBy(AnnotationCheck::outcome, TreeMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .map(entry -> entry.getValue() + " " + words(entry.getKey()))
                .collect(Collectors.joining(
                        ", ", checks.size() + (checks.size() == 1 ? " annotation: " : " annotations: "), "."));
    }

    private static String words(AnnotationCheck.Outcome outcome) {
        return switch (outcome) {
            case REFUTED -> "false and not trusted";
            case IGNORED -> "ignored";
            case DOUBTFUL -> "in doubt and not trusted";
            case NOT_EXERCISED -> "never exercised";
            case UNTESTABLE -> "that no run can test";
            case PARTLY_HELD -> "held as far as tested";
            case HELD -> "held on the recorded runs";
        };
    }
}
