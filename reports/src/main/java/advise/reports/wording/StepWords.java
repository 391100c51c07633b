package advise.reports.wording;

import advise.findings.LoopFinding;
import advise.findings.NextStep;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The sentence for each next step. */
public final class StepWords {
    private StepWords() {}

    public static String explain(NextStep step, LoopFinding loop) {
        String subject = step.subject();
        String place = Words.place(step.place(), loop.location());
        return switch (step.kind()) {
            case PARALLELIZE ->
                "`%s` writes the parallel code, and `advise verify` with the same arguments checks and times it."
                        .formatted(command("parallelize", step));
            case PREFER_OUTER -> "Parallelize the loop around it, at %s, which gains more.".formatted(place);
            case PREFER_INNER -> "Parallelize the loop within it, at %s.".formatted(place);
            case LEAVE -> "Leave it, unless real inputs give it far more work each time that it is entered.";
            case INTERCHANGE ->
                "Interchange it with the inner loop at %s, which is parallel and would then start its threads only once. Check that the new order of accesses does not cost more in cache misses."
                        .formatted(place);
            case SPLIT ->
                "Split it into one loop for each stage%s. The loop that starts with %s is then parallel."
                        .formatted(
                                step.names().isEmpty()
                                        ? ""
                                        : ", keeping each iteration's " + Words.names(step.names()) + " between them",
                                place);
            case ANNOTATE ->
                "If its promise holds for every input, add `%s` at %s; `advise annotate` writes it."
                        .formatted(subject, place);
            case PRIVATIZE ->
                "Privatize %s (%s): give each iteration a slot of its own, and pick the last value written after the loop."
                        .formatted(subject, place);
            case READ_FROM_COPY ->
                "Let %s read the old values of %s from a copy made before the loop.".formatted(place, subject);
            case USE_REENTRANT ->
                "Use `%s` for %s at %s, with state of each iteration's own.%s"
                        .formatted(
                                step.names().get(0),
                                subject,
                                place,
                                subject.contains("rand") ? " That changes the random numbers." : "");
            case MOVE_CALL ->
                "Move %s at %s out of the loop: collect its data in an array, and make the calls before or after."
                        .formatted(subject, place);
            case REMOVE_EXIT ->
                "Do without the %s at %s: note the first iteration that would take it, and act on that after the loop, if the later ones can do no harm."
                        .formatted(subject, place);
            case COUNT_FIRST ->
                "If the items can be listed beforehand, put them into an array and loop over its indices.";
            case BREAK_RECURRENCE ->
                "Find a way to compute %s (%s) without an earlier iteration's value, as from the index or by a scan."
                        .formatted(subject, place);
            case TRACE_CALLEE ->
                "Compile %s with `advise-cc`, or annotate its prototype with what it reads and writes."
                        .formatted(subject);
            case TRACE_ALL ->
                "Record a whole run on one thread, with all code compiled by `advise-cc` and without OpenMP.";
            case TRAIN_LOOP -> "Train on an input that runs at least two iterations of it in a row.";
            case TRAIN_LINES -> "Train on an input that reaches " + Words.lines(loop.uncoveredLines()) + ".";
        };
    }

    /** A command line that can be pasted into a shell. */
    private static String command(String name, NextStep step) {
        String place = (step.place().file().startsWith("-") ? "./" : "") + Words.place(step.place());
        String word = place.matches("[\\w./:+@%=,-]+") ? place : "'" + place.replace("'", "'\\''") + "'";
        return Stream.concat(Stream.of("advise", name, word), step.names().stream())
                .collect(Collectors.joining(" "));
    }
}
