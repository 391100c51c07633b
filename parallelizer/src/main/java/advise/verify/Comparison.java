package advise.verify;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Scanner;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Finds the first difference between the results of two runs, and words it for the user. */
record Comparison(Tolerance tolerance) {
    private static final int SHOWN = 100;

    /** A line with its end, so that no byte escapes the comparison. */
    private record Line(int number, String text) {}

    Optional<String> difference(Outcome expected, Outcome found, Set<String> names) throws IOException {
        if (!found.status().equals(expected.status())) {
            return found.failure()
                    .or(() -> Optional.of("ends with status " + found.status().orElseThrow() + ", not "
                            + expected.status().orElseThrow()));
        }
        for (String name : names) {
            Path one = expected.outputs().get(name);
            Path other = found.outputs().get(name);
            if (one == null || other == null) {
                return Optional.of("does not write " + name);
            }
            Optional<String> difference = Files.mismatch(one, other) < 0 ? Optional.empty() : inLines(name, one, other);
            if (difference.isPresent()) {
                return difference;
            }
        }
        return Optional.empty();
    }

    private Optional<String> inLines(String name, Path expected, Path found) throws IOException {
        try (var ones = new Lines(expected);
                var others = new Lines(found)) {
            while (true) {
                Line one = ones.next();
                Line other = others.next();
                if (!tolerance.accepts(one.text(), other.text())) {
                    return Optional.of(describe(name, one, other));
                }
                if (one.text().isEmpty()) {
                    return Optional.empty();
                }
            }
        }
    }

    private static String describe(String name, Line expected, Line found) {
        String one = expected.text();
        String other = found.text();
        long common = IntStream.range(0, Math.min(one.length(), other.length()))
                .takeWhile(i -> one.charAt(i) == other.charAt(i))
                .count();
        int from = common < SHOWN ? 0 : (int) common - SHOWN / 2;
        return "differs in line " + expected.number() + " of " + name + "\n  expected: " + excerpt(one, from)
                + "\n  found:    " + excerpt(other, from);
    }

    private static String excerpt(String line, int from) {
        if (line.isEmpty()) {
            return "(the end)";
        }
        int to = Math.min(line.length(), from + SHOWN);
        String shown = decoded(line.substring(from, to)).replaceFirst("\n$", "").replaceAll("[\\p{Cc}&&[^\t]]", "?");
        return (from > 0 ? "..." : "") + shown + (to < line.length() ? "..." : "");
    }

    private static String decoded(String bytes) {
        return new String(bytes.getBytes(ISO_8859_1), UTF_8);
    }

    /** The lines that are not ignored, and then empty ones. */
    private final class Lines implements AutoCloseable {
        private static final Pattern LINE = Pattern.compile("[^\n]*+\n|[^\n]++");

        private final Scanner scanner;
        private int number;

        Lines(Path file) throws IOException {
            scanner = new Scanner(file, ISO_8859_1);
        }

        Line next() {
            String text;
            do {
                text = scanner.findWithinHorizon(LINE, 0);
                number++;
            } while (text != null && tolerance.ignores(decoded(text)));
            return new Line(number, text == null ? "" : text);
        }

        @Override
        public void close() {
            scanner.close();
        }
    }
}
