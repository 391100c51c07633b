package advise.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** --focus on the loops of resources/focus, whose comments say what to expect. */
class FocusTest {
    private Workspace work;

    @BeforeEach
    void copyProgram(@TempDir Path root) throws IOException {
        work = new Workspace(root).copy(Path.of("src/test/resources/focus"));
    }

    @ParameterizedTest
    @CsvSource({"gcc, -O2", "clang, -O0"})
    void onlyTheChosenLoopsAreJudgedAndTheProgramBehavesAsBefore(String compiler, String level) throws IOException {
        Tools.require(compiler);
        work.set("ADVISE_CC", compiler)
                .set("ADVISE_FOCUS", String.join(",", expected("focus").keySet()));
        work.runPlainAndTraced("-w", level, "app.c", "lib.c");

        Map<String, JsonNode> loops = loops();
        expected("focus").forEach((place, verdict) -> assertVerdict(loops, place, verdict));
        expected("outside").forEach((place, verdict) -> {
            assertVerdict(loops, place, verdict);
            assertThat(loops.get(place).get("blockers").toString()).containsIgnoringCase("focus");
        });
        assertThat(loops.get(placeOf("fill(work, 64, i)", -1)).get("blockers").findValuesAsText("variable"))
                .containsOnly("cells");
    }

    @Test
    void aFocusedRunAddsItsDependencesToAFullRunAndLeavesTheRestAlone() throws IOException {
        work.instrument("-w", "app.c", "lib.c").quiet();
        work.run("./a.out").quiet();
        Map<String, JsonNode> before = loops();
        String shifted = placeOf("last[i + step]", -1);
        assertVerdict(before, shifted, "doall");

        work.instrument("-w", "--focus", shifted, "--focus=" + placeOf("bins[i * i % 4]", -1), "app.c", "lib.c")
                .quiet();
        work.run("./a.out", "shift").quiet();

        Map<String, JsonNode> after = loops();
        assertVerdict(after, shifted, "sequential");
        expected("outside").keySet().forEach(place -> {
            assertVerdict(after, place, before.get(place).get("verdict").asText());
            assertThat(after.get(place).get("share"))
                    .isEqualTo(before.get(place).get("share"));
        });
    }

    @Test
    void aShareCountsTheTimeOutsideTheFocus() throws IOException {
        work.write("spin.c", """
                int cells[100];
                int main(void) {
                    for (int i = 0; i < 100; i++) cells[i] = i;
                    for (volatile int i = 0; i < 5000000; i++) {}
                }
                """);
        work.advise("run", "--focus", "spin.c:3", "spin.c").quiet();
        assertThat(loops().get("spin.c:3").get("share").asDouble()).isLessThan(0.01);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            -c --focus lib.c:17 lib.c          | the nearest is at line 18
            --focus gone.c:12 app.c lib.c      | no traced file of that name
            --focus lib.c lib.c                | takes FILE:LINE
            lib.c --focus                      | takes FILE:LINE
            """)
    void aFocusWithoutALoopIsAnError(String arguments, String cause) throws IOException {
        work.instrument(("-w -o out " + arguments).split(" ")).saidOnly(2, cause);
        assertThat(work.path("out")).doesNotExist();
    }

    @Test
    void theVariableLetsOtherProgramsOfABuildPassAndTheReportTells() throws IOException {
        work.write("probe.c", "int main(void) { return 0; }\n");
        work.set("ADVISE_FOCUS", "lib.c:18").runPlainAndTraced("probe.c");
        work.advise("report").saidOnly(1, "has no loop at that FILE:LINE");
    }

    private static void assertVerdict(Map<String, JsonNode> loops, String place, String verdict) {
        assertThat(loops.get(place).get("verdict").asText())
                .as("%s", loops.get(place))
                .isEqualTo(verdict);
    }

    private Map<String, JsonNode> loops() throws IOException {
        Map<String, JsonNode> loops = new HashMap<>();
        work.report().get("loops").forEach(loop -> loops.put(loop.get("file").asText() + ":" + loop.get("line"), loop));
        return loops;
    }

    private Map<String, String> expected(String kind) throws IOException {
        Map<String, String> verdicts = new TreeMap<>();
        for (String file : List.of("app.c", "lib.c")) {
            List<String> lines = work.read(file).lines().toList();
            for (int line = 0; line < lines.size(); line++) {
                Matcher comment = Pattern.compile("/\\* " + kind + ": (\\S+)").matcher(lines.get(line));
                if (comment.find()) {
                    verdicts.put(file + ":" + (line + 1), comment.group(1));
                }
            }
        }
        return verdicts;
    }

    private String placeOf(String code, int offset) throws IOException {
        return "app.c:"
                + (work.read("app.c")
                                .lines()
                                .takeWhile(line -> !line.contains(code))
                                .count()
                        + 1
                        + offset);
    }
}
