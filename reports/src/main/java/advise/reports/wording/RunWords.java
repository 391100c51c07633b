package advise.reports.wording;

import advise.findings.AnnotationCheck;
import advise.findings.Findings;
import advise.findings.UntracedFunction;
import advise.profile.LeftOut;
import advise.profile.Run;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The lines on the runs behind a report, and on what is missing from it. */
public final class RunWords {
    private RunWords() {}

    public static String describe(Run run) {
        return run.started().truncatedTo(ChronoUnit.SECONDS) + "  " + String.join(" ", run.command())
                + run.cutShort().map(why -> "  [partial: " + why + "]").orElse("")
                + (run.focused() ? "  [focused]" : "");
    }

    public static String describe(LeftOut left) {
        return describe(left.run()) + "  [" + left.changedFile()
                + (left.edited() ? " has changed]" : " was since built with other options]");
    }

    public static String leftOut(Findings findings) {
        return "Left out " + Words.count(findings.leftOut().size(), "run") + " of older code";
    }

    public static String untraced(Findings findings) {
        return "Not traced: " + Words.count(findings.untraced().size(), "function")
                + ", whose loops and time are missing";
    }

    public static Optional<String> outOfFocus(Findings findings) {
        long loops = findings.loops().stream().filter(LoopWords::isOutOfFocus).count();
        return Optional.of("Not analysed: " + Words.count(loops, "loop") + " outside the focus.")
                .filter(text -> loops > 0);
    }

    public static Optional<String> withoutDebugging(Findings findings) {
        return Optional.of(findings.withoutDebugging())
                .filter(classes -> !classes.isEmpty())
                .map(classes -> Words.listed("Compiled without -g: ", classes)
                        + ". With it, variables have their names in place of local1 or argument0, and places in a .class"
                        + " file, which count instructions, become lines of the source.");
    }

    public static List<AnnotationCheck> distrusted(Findings findings) {
        return findings.annotations().stream()
                .filter(check -> !check.outcome().isTrusted())
                .toList();
    }

    public static String describe(AnnotationCheck check) {
        return Words.place(check.location()) + ": " + check.message();
    }

    /** One sentence for each way in which the report falls short, for a format that has no room for the lists. */
    public static List<String> warnings(Findings findings) {
        List<String> warnings = new ArrayList<>();
        List<String> partial = findings.runs().stream()
                .flatMap(run -> run.cutShort().stream())
                .distinct()
                .toList();
        if (!partial.isEmpty()) {
            warnings.add(Words.listed("Not all runs are whole: ", partial) + ".");
        }
        if (!findings.leftOut().isEmpty()) {
            warnings.add(leftOut(findings) + ".");
        }
        List<String> distrusted = distrusted(findings).stream()
                .map(check -> Words.place(check.location()))
                .distinct()
                .toList();
        if (!distrusted.isEmpty()) {
            warnings.add(Words.listed("Annotations are not trusted at ", distrusted) + "; advise check says why.");
        }
        if (!findings.untraced().isEmpty()) {
            warnings.add(untraced(findings)
                    + Words.listed(
                            ": ",
                            findings.untraced().stream()
                                    .map(UntracedFunction::name)
                                    .toList())
                    + ".");
        }
        withoutDebugging(findings).ifPresent(warnings::add);
        outOfFocus(findings).ifPresent(warnings::add);
        return warnings;
    }
}
