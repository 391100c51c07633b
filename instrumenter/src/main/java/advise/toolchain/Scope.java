package advise.toolchain;

import advise.c.trace.Focus;
import advise.model.SourceLine;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;

/**
 * What of a program is to be traced.
 *
 * @param focusIsNamed whether the command itself names the focus. The variable also reaches a build's probes and tools,
 *     which have no such loop.
 */
record Scope(Exclusions exclusions, Focus focus, boolean focusIsNamed) {
    private static final String VARIABLE = "ADVISE_FOCUS";

    static Scope of(List<String> excluded, List<String> focused, Shell shell) {
        List<SourceLine> lines = focused.isEmpty()
                ? shell.variable(VARIABLE).stream()
                        // Only after a line number, since a file's name may hold commas and spaces.
                        .flatMap(text -> Arrays.stream(text.strip().split("(?<=:\\d{1,9})[,\\s]+")))
                        .map(text -> line(text, VARIABLE))
                        .toList()
                : focused.stream().map(text -> line(text, "--focus")).toList();
        return new Scope(new Exclusions(excluded), new Focus(lines), !focused.isEmpty());
    }

    /** Takes the lines at which all the sources of a program have loops. */
    void requireFocusAmong(Collection<SourceLine> found) {
        for (SourceLine line : focus.lines()) {
            if (focusIsNamed && !found.contains(line)) {
                throw new UsageError("cannot focus on " + line + ": no traced file of that name has a loop there");
            }
        }
    }

    private static SourceLine line(String text, String origin) {
        return SourceLine.parse(text)
                .orElseThrow(
                        () -> new UsageError(origin + " takes FILE:LINE, such as solver.c:42, not '" + text + "'"));
    }
}
