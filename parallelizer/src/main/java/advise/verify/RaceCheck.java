package advise.verify;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import advise.model.Refusal;
import advise.parallel.Change;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Runs the program under ThreadSanitizer. Only its report counts: it has one exit status for a race and for a crash of
 * its own. It does not understand the waits of a DOACROSS loop, so those changes stay out.
 */
record RaceCheck(Bench bench, Path store) {
    static final int THREADS = 4;
    private static final double LEAST_SECONDS = 30;
    private static final Pattern RACE = Pattern.compile("WARNING: ThreadSanitizer: (data race|heap-use-after-free)");
    private static final Pattern ACCESS = Pattern.compile(
            "^ +(?:Previous )?(?:atomic )?(read|write) of size.*\n(?: +#.*\n)*? +#\\d+ \\S+ ([^<\n].*?\\.[ch]:\\d+)",
            Pattern.CASE_INSENSITIVE | Pattern.MULTILINE);

    /** A sentence for the user, which describes the race if one was found. */
    record Finding(boolean race, String text) {}

    Finding check(List<Change> changes) throws IOException {
        List<Change> checked = changes.stream().filter(change -> !waits(change)).toList();
        if (checked.isEmpty()) {
            return new Finding(false, "not checked: ThreadSanitizer takes the waits of DOACROSS loops for races");
        }
        Map<Path, Path> version;
        try {
            version = bench.build(checked, Flavour.RACES);
        } catch (Refusal | IOException reason) {
            return new Finding(
                    false,
                    "not checked, which needs clang with libomp and ThreadSanitizer (" + reason.getMessage() + ")");
        }
        return run(version, checked.size() < changes.size() ? ", without the DOACROSS loops" : "");
    }

    private static boolean waits(Change change) {
        return change.edits().stream().anyMatch(edit -> edit.text().matches("(?s).*depend *\\( *(sink|source).*"));
    }

    private Finding run(Map<Path, Path> version, String scope) throws IOException {
        Path logs = Files.createTempDirectory(store, "");
        Map<String, String> variables = new HashMap<>(Bench.threads(THREADS));
        variables.put("OMP_WAIT_POLICY", "passive");
        variables.put(
                "TSAN_OPTIONS",
                "ignore_noninstrumented_modules=1 halt_on_error=1 log_path=\"" + logs.resolve("log") + '"');
        Outcome outcome = bench.runner().run(version, variables, Math.max(LEAST_SECONDS, bench.limit()));
        String report = read(logs);
        if (RACE.matcher(report).find()) {
            return new Finding(true, "has a data race" + accesses(report));
        }
        if (outcome.status().isEmpty()) {
            return new Finding(
                    false,
                    "none in the first " + Math.round(outcome.seconds()) + " s" + scope
                            + "; a smaller input would finish");
        }
        return outcome.status().equals(bench.serial().status()) && !report.contains("FATAL")
                ? new Finding(false, "none on " + THREADS + " threads" + scope)
                : new Finding(
                        false,
                        "not checked: the run under ThreadSanitizer ends with status "
                                + outcome.status().getAsInt());
    }

    private static String read(Path logs) throws IOException {
        var text = new StringBuilder();
        try (Stream<Path> files = Files.list(logs)) {
            for (Path file : files.toList()) {
                text.append(new String(Files.readAllBytes(file), UTF_8));
            }
        }
        return text.toString();
    }

    private static String accesses(String report) {
        return ACCESS.matcher(report)
                .results()
                .limit(2)
                .map(access -> "\n  a " + access.group(1).toLowerCase(Locale.ROOT) + " at "
                        + access.group(2).replaceFirst(".*/", "") + " of the parallel source")
                .collect(joining());
    }
}
