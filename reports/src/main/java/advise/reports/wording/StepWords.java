package advise.reports.wording;

import advise.findings.Blocker;
import advise.findings.Location;
import advise.findings.LoopFinding;
import advise.findings.NextStep;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The sentence for each next step. */
public final class StepWords {
    private StepWords() {}

    public static String explain(NextStep step, LoopFinding loop) {
        String subject = step.subject();
        String names = Words.names(step.names());
        String place = Words.place(step.place(), loop.location());
        boolean java = loop.location().isJava();
        return switch (step.kind()) {
            case PARALLELIZE ->
                java
                        ? "Rewrite it by hand as shown, then compare the results and the times of both versions."
                        : "`%s` writes the parallel code, and `advise verify` with the same arguments checks and times it."
                                .formatted(command(step));
            case SPECULATE ->
                "`advise parallelize " + argument(step.place())
                        + " --strategy speculative` writes code that runs iterations ahead.";
            case PREFER_OUTER -> "Parallelize the loop at %s instead: this one runs within it.".formatted(place);
            case PREFER_INNER -> "Parallelize what runs within it, first the loop at %s.".formatted(place);
            case LEAVE -> "Leave it, unless real inputs give it far more work each time that it is entered.";
            case INTERCHANGE ->
                "Interchange it with the inner loop at %s, which is parallel and would then start its threads only once. Check that the new order of accesses does not cost more in cache misses."
                        .formatted(place);
            case SPLIT ->
                "Split it into one loop for each stage%s. The loop that starts with %s is then parallel."
                        .formatted(
                                step.names().isEmpty() ? "" : ", keeping each iteration's " + names + " between them",
                                place);
            case ANNOTATE ->
                "Add %s, if you can vouch for that on every input; see `advise annotate`."
                        .formatted(
                                step.names().size() == 1
                                        ? "`" + step.names().get(0) + "` at " + place
                                        : Words.names(step.names().stream()
                                                .map(text -> "`" + text + "`")
                                                .toList()));
            case PRIVATIZE ->
                "Privatize %s: let each iteration write to a slot of its own, and pick the last value written after the loop."
                        .formatted(names);
            case READ_FROM_COPY -> "Read the old values of %s from a copy made before the loop.".formatted(names);
            case USE_REENTRANT ->
                "Use `%s` for %s at %s, with state of each iteration's own.%s"
                        .formatted(
                                step.names().get(0),
                                subject,
                                place,
                                subject.contains("rand") ? " That changes the random numbers." : "");
            case MOVE_CALL ->
                "Move the calls of %s out of the loop: keep their data in an array, and make them before or after."
                        .formatted(names);
            case REMOVE_EXIT ->
                "Do without %s: note the first iteration that would leave, and act on that after the loop, if later ones can do no harm."
                        .formatted(
                                step.names().size() == 1 && !subject.equals(Blocker.EXCEPTION)
                                        ? "the " + subject + " at " + place
                                        : names);
            case COUNT_FIRST ->
                "If the items can be listed beforehand, put them into an array and loop over its indices.";
            case BREAK_RECURRENCE ->
                "Each iteration needs %s from an earlier one, so threads need another algorithm here, such as a closed form, a scan or independent blocks."
                        .formatted(names);
            case TRACE_CALLEE ->
                java
                        ? "Add the code behind %s to `--packages`. If it is native or the JDK's, move the call out of the loop, or check by hand that it shares nothing."
                                .formatted(names)
                        : "Compile %s with `advise-cc`, or say with annotations on the prototype what it reads and writes."
                                .formatted(names);
            case TRACE_ALL ->
                java
                        ? "Record a whole run on the main thread, from a traced `main`, and without `--packages`."
                        : "Record a whole run on one thread, with all code compiled by `advise-cc` and without OpenMP.";
            case FOCUS_HERE -> "Build with `--focus " + argument(step.place()) + "` and run again.";
            case TRAIN_LOOP -> "Train on an input that runs at least two iterations of it in a row.";
            case TRAIN_LINES -> "Train on an input that reaches " + Words.lines(loop.uncoveredLines()) + ".";
        };
    }

    private static String command(NextStep step) {
        return Stream.concat(Stream.of("advise", "parallelize", argument(step.place())), step.names().stream())
                .collect(Collectors.joining(" "));
    }

    /** A place that can be pasted into a shell. */
    private static String argument(Location location) {
        String place = (location.file().startsWith("-") ? "./" : "") + Words.place(location);
        return place.matches("[\\w./:+@%=,-]+") ? place : "'" + place.replace("'", "'\\''") + "'";
    }
}
