package advise.profile;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The start of a run file: enough to decide whether the run is merged.
 *
 * @param units the identities of the units, in the order in which the process loaded them
 */
record RunHeader(Path file, Run run, boolean threads, Optional<FocusRecord> focus, List<String> units) {
    private static final Pattern IDENTITY = Pattern.compile("[0-9a-f]{32}");

    static RunHeader read(Path file, RunReader in) {
        Instant started = Instant.ofEpochSecond(0, in.number());
        List<String> command = arguments(in.text());
        Optional<String> cutShort = Optional.of(in.text()).filter(reason -> !reason.isEmpty());
        boolean threads = in.below(2) == 1;
        boolean focused = in.below(2) == 1;
        Optional<FocusRecord> focus = focused ? Optional.of(FocusRecord.read(in)) : Optional.empty();
        var launch = new Launch(
                in.text(),
                in.text(),
                Optional.of(in.text())
                        .filter(link -> !link.isEmpty())
                        .map(RunHeader::arguments)
                        .orElse(List.of()));
        List<String> units = new ArrayList<>();
        for (int count = in.count(); count > 0; count--) {
            String identity = in.text();
            in.require(IDENTITY.matcher(identity).matches(), "a unit has no valid name");
            units.add(identity.intern());
        }
        return new RunHeader(
                file,
                new Run(file.getFileName().toString(), command, started, cutShort, focused, launch, List.of()),
                threads,
                focus,
                units);
    }

    Path directory() {
        return requireNonNull(requireNonNull(file.getParent()).getParent());
    }

    private static List<String> arguments(String terminated) {
        String separated = terminated.endsWith("\0") ? terminated.substring(0, terminated.length() - 1) : terminated;
        return List.of(separated.split("\0", -1));
    }
}
