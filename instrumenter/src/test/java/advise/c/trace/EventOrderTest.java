package advise.c.trace;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each line with a comment in the files under {@code events/} gives exactly the events that the comment lists. */
class EventOrderTest {
    private static final Pattern EXPECTATION = Pattern.compile(".*? // (.*?)(?: // clang: (.*))?");

    @TempDir
    Path directory;

    @ParameterizedTest
    @CsvSource({"gcc, accesses", "gcc, calls", "gcc, loops", "clang, accesses", "clang, calls", "clang, loops"})
    void eventsComeAsTheCommentsSay(String compiler, String name) throws Exception {
        List<String> lines = new ArrayList<>(Files.readAllLines(Bench.resource("events/" + name + ".c")));
        Map<Integer, String> expected = new TreeMap<>();
        for (int i = 0; i < lines.size(); i++) {
            Matcher comment = EXPECTATION.matcher(lines.get(i));
            if (comment.matches()) {
                expected.put(i + 1, comment.group(compiler.equals("clang") && comment.group(2) != null ? 2 : 1));
                lines.set(i, "at_line(__LINE__); " + lines.get(i).replaceFirst(" // ", " at_line(0); // "));
            }
        }
        lines.add(0, "void at_line(int);\n#line 1");
        Bench bench = new Bench(
                directory, compiler, Files.write(directory.resolve(name + ".c"), lines), "-O2", "-DADVISE_UNOPTIMIZED");
        TracedSource traced = bench.trace();

        assertThat(bench.run(traced).status()).isZero();

        Transcript transcript = new Transcript(traced.unit(), bench.events());
        assertThat(expected)
                .isNotEmpty()
                .allSatisfy((line, events) ->
                        assertThat(transcript.of(line)).as("line %d", line).isEqualTo(events));
    }
}
