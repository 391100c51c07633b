package advise.verify;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;

/**
 * What one run of a program gave.
 *
 * @param status empty if the time limit ended it
 * @param outputs from a name for the user to the content: both standard streams first, then the files that it wrote
 */
record Outcome(OptionalInt status, double seconds, Map<String, Path> outputs) {
    static final String OUTPUT = "standard output";
    static final String ERRORS = "standard error";

    private static final int SIGNALLED = 128;
    private static final Map<Integer, String> CRASHES =
            Map.of(4, "SIGILL", 6, "SIGABRT", 7, "SIGBUS", 8, "SIGFPE", 9, "SIGKILL", 11, "SIGSEGV");

    /** How the run failed to end by itself, if so. */
    Optional<String> failure() {
        if (status.isEmpty()) {
            return Optional.of("does not end within " + Math.round(seconds) + " s");
        }
        return Optional.ofNullable(CRASHES.get(status.getAsInt() - SIGNALLED)).map(name -> "crashes with " + name);
    }

    /** The line of its standard error that best says what went wrong. */
    String complaint() throws IOException {
        List<String> lines = new String(Files.readAllBytes(Objects.requireNonNull(outputs.get(ERRORS))), UTF_8)
                .lines()
                .toList();
        return Stream.concat(lines.stream().filter(line -> line.matches("(?i).*(error|undefined).*")), lines.stream())
                .findFirst()
                .or(this::failure)
                .orElse("it prints no error");
    }
}
