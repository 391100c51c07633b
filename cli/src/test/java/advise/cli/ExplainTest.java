package advise.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExplainTest {
    private static Steps steps;
    private static JsonNode report;

    @BeforeAll
    static void trace(@TempDir Path root) throws IOException {
        steps = Steps.traced(root);
        report = steps.work().report();
    }

    @Test
    void caretsStandUnderTheWriteAndTheRead() throws IOException {
        assertThat(explain(steps.place("recurrence"))).contains("""
                      26 | a[i] = a[i - 4] + 1;
                         | ^ written
                         |        ^ then read
                """);
    }

    @Test
    void aBlockerInACalleeComesWithTheCallsThatLeadToIt() throws IOException {
        assertThat(explain(steps.place("callee"))).containsIgnoringWhitespaces("""
                9 | static void record(long value) { total = total / 2 + value; }
                  | ^~~~~ written
                  | ^~~~~ then read
                in record, called at steps.c:10
                in visit, called at steps.c:28
                """);
    }

    @ParameterizedTest
    @CsvSource({
        "recurrence, break-recurrence",
        "shift, read-from-copy",
        "random, use-reentrant",
        "columns, interchange",
        "tiny, leave",
        "idle, train-loop",
        "stages, parallelize split",
        "branch, train-lines parallelize",
        "rounds, prefer-inner",
        "hot, parallelize"
    })
    void eachLoopGetsItsNextSteps(String loop, String kinds) {
        assertThat(loop(loop).path("nextSteps").findValuesAsText("kind")).containsExactly(kinds.split(" "));
    }

    @ParameterizedTest
    @CsvSource({"diagonals", "triangle", "offsets"})
    void loopsThatMustNotChangePlacesAreNotToldTo(String loop) {
        assertThat(loop(loop).path("nextSteps").findValuesAsText("kind"))
                .isNotEmpty()
                .doesNotContain("interchange");
    }

    @Test
    void theNextStepIsConcrete() throws IOException {
        assertThat(explain(steps.place("random"))).contains("`rand_r`");
        assertThat(explain(steps.place("branch")))
                .containsIgnoringWhitespaces("Train on an input that reaches line 53")
                .contains("`advise parallelize steps.c:50 --trust-profile`", "Observed:");
        assertThat(explain(steps.place("rounds"))).containsIgnoringWhitespaces("the loop at line " + steps.line("hot"));
    }

    @Test
    void aLineWithoutALoopGetsTheNearest() throws IOException {
        assertThat(explain("./steps.c:35:13:"))
                .startsWith("No loop starts at steps.c:35, in main")
                .containsSubsequence("loop at steps.c:34", "loop at steps.c:33", "steps.c:34: doall loop");
        assertThat(explain("steps.c:9999")).containsSubsequence("The nearest", steps.place("rounds"));
    }

    @Test
    void aFunctionGoesByItsNameOrItsLine() throws IOException {
        assertThat(explain("work"))
                .isEqualTo(explain("steps.c:11"))
                .containsSubsequence("function work", "Called from", "main at steps.c:47, 200 calls", "steps.c:12");
        assertThat(explain("never")).contains("It never ran");
    }

    @Test
    void whatCannotBeFoundGetsOneLine() throws IOException {
        steps.work().advise("explain").saidOnly(2, "FILE:LINE");
        steps.work().advise("explain", "steps.c").saidOnly(2, "'steps.c'");
        steps.work().advise("explain", "other.c:3").saidOnly(1, "other.c");
        steps.work().advise("explain", "nothing").saidOnly(1, "'nothing'");
    }

    @Test
    void rawDependencesNameBothAccessesAndTheCallThatLedToThem() {
        JsonNode region = report.path("dependences")
                .valueStream()
                .filter(found -> found.path("line").asInt() == steps.line("callee"))
                .findFirst()
                .orElseThrow();
        assertThat(region.path("items")
                        .valueStream()
                        .map(item -> "%s %s %s %s via %s"
                                .formatted(
                                        item.path("kind").asText(),
                                        item.path("data").asText(),
                                        item.path("distance"),
                                        item.at("/to/line"),
                                        item.at("/toVia/line"))))
                .contains("RAW total 1 9 via 28");
    }

    @Test
    void loopsOutsideAFocusShareOneLine(@TempDir Path root) throws IOException {
        Workspace work = new Workspace(root).copy(Steps.SOURCE);
        assertThat(work.advise("run", "--focus", steps.place("shift"), "steps.c")
                        .succeeded()
                        .out())
                .contains(steps.place("shift") + ": sequential")
                .containsOnlyOnce("outside the focus")
                .doesNotContain("undecided");
        assertThat(work.advise("explain", steps.place("hot")).quiet().out()).contains("--focus " + steps.place("hot"));
    }

    @Test
    void everyFormatIsTheSameEachTime() throws IOException {
        ReportSchema.check(report);
        for (String format : new String[] {"json", "html", "sarif"}) {
            assertThat(steps.work().advise("report", "--format", format).quiet())
                    .isEqualTo(steps.work().advise("report", "--format", format));
        }
    }

    private static String explain(String place) throws IOException {
        return steps.work().advise("explain", place).quiet().out();
    }

    private static JsonNode loop(String word) {
        return report.path("loops")
                .valueStream()
                .filter(loop -> loop.path("line").asInt() == steps.line(word))
                .findFirst()
                .orElseThrow();
    }
}
