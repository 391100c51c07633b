package advise.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Computational units, predicted speedups and the plan, through the whole product. */
class OverlapReportTest {
    /** The loop that Atre et al. (2018) describe for their Figure 1, with its temporaries within it and before it. */
    private static final String FIGURE_ONE = """
            #include <stdlib.h>
            int main(void) {
                int x = 3, a, b;
                for (int i = 0; i < 100; i++) {
                    int a = x + rand() % 7;
                    int b = x - rand() % 5;
                    x = (a + b) % 1000;
                }
                for (int i = 0; i < 100; i++) {
                    a = x + rand() % 7;
                    b = x - rand() % 5;
                    x = (a + b) % 1000;
                }
                return x == 5000;
            }
            """;

    private static final String NESTS = """
            static double a[64][4000], b[64][2000], c[8];
            static void row(double *to, int n) {
                for (int j = 0; j < n; j++)
                    to[j] = 1.0 / (j + n);
            }
            int main(void) {
                for (int i = 0; i < 64; i++)
                    row(a[i], 4000);
                for (int i = 0; i < 64; i++)
                    row(b[i], a[i][0] > 0 ? 2000 : 0);
                for (int i = 0; i < 8; i++)
                    c[i] = b[i][0];
                for (int i = 0; i < 8; i++)
                    row(a[i], i == 0 ? 4000 : 1);
                return c[1] == 0;
            }
            """;

    @TempDir
    Path root;

    @Test
    void aCautiousLoopIsOneUnitAndSplitsOnceItsTemporariesAreGlobal() throws IOException {
        Workspace workspace = profiled(FIGURE_ONE);
        assertThat(codeUnits(workspace.report("--region", "x.c:4")))
                .containsExactly("5-7 reads [x] at [5,6], writes [x] at [7]");
        JsonNode split = workspace.report("--region", "x.c:9");
        assertThat(codeUnits(split))
                .containsExactly(
                        "10-11 reads [x] at [10,11], writes [a,b] at [10,11]",
                        "12-12 reads [a,b] at [12], writes [x] at [12]");
        assertThat(split.at("/graphs/0/edges").valueStream().map(OverlapReportTest::plain))
                .contains("{from:1,to:2,kind:RAW,distance:0,data:[a,b]}", "{from:2,to:1,kind:RAW,distance:1,data:[x]}");
    }

    @Test
    void dotDrawsTheRegionThatIsNamedAndRefusesOthers() throws IOException {
        Workspace workspace = profiled(FIGURE_ONE);
        assertThat(workspace
                        .advise("report", "--format", "dot", "--region", "x.c:9")
                        .succeeded()
                        .out())
                .startsWith("digraph")
                .containsOnlyOnce("subgraph")
                .contains("u0_2 -> u0_1 [label=\"RAW x\\ndistance 1\"");
        Result refused = workspace.advise("report", "--format", "dot", "--region", "x.c:2000");
        assertThat(refused.status()).isEqualTo(1);
        assertThat(refused.err()).contains("x.c:2000").hasLineCount(1);
        assertThat(workspace.advise("report", "--region", "main").status()).isEqualTo(2);
        assertThat(workspace.advise("report", "--threads", "0").status()).isEqualTo(2);
    }

    @Test
    void thePlanTakesOuterLoopsThatPayAndNothingWithinThem() throws IOException {
        Workspace workspace = profiled(NESTS);
        JsonNode report = workspace.report();
        assertThat(report.at("/plan/changes").findValuesAsText("line")).containsExactly("7", "9");
        assertThat(report.at("/plan/speedup").asDouble()).isBetween(3.3, 4.0);
        assertThat(loop(report, 11).path("worthIt").asBoolean(true))
                .as("a tiny loop")
                .isFalse();
        assertThat(loop(report, 13).path("speedup").asDouble(9))
                .as("one long iteration")
                .isLessThan(1.1);
        assertThat(loop(workspace.report("--threads", "16"), 7).path("speedup").asDouble())
                .isBetween(12.0, 16.0);
        assertThat(workspace.report("--threads", "1").at("/plan/changes")).isEmpty();
        assertThat(workspace.advise("report").out()).startsWith("Plan for 4 threads");
    }

    @Test
    void tasksMustHoldInEveryBuildOfTheirCode() throws IOException {
        Workspace workspace = new Workspace(root);
        workspace.write("x.c", """
                static unsigned cell[2];
                static void stir(unsigned *x) { for (int i = 0; i < 500; i++) *x = *x * *x + i; }
                int main(void) {
                    stir(cell);
                    stir(cell + SECOND);
                    return 0;
                }
                """);
        workspace.instrument("-DSECOND=1", "x.c", "-o", "apart").succeeded();
        workspace.run("./apart").succeeded();
        assertThat(workspace.report().at("/tasks/0/members").findValuesAsText("line"))
                .containsExactly("4", "5");
        workspace.instrument("-DSECOND=0", "x.c", "-o", "shared").succeeded();
        workspace.run("./shared").succeeded();
        assertThat(workspace.report().path("tasks")).isEmpty();
    }

    private Workspace profiled(String source) throws IOException {
        Workspace workspace = new Workspace(root);
        workspace.write("x.c", source);
        workspace.runPlainAndTraced("x.c").succeeded();
        return workspace;
    }

    private static JsonNode loop(JsonNode report, int line) {
        return report.path("loops")
                .valueStream()
                .filter(loop -> loop.path("line").asInt() == line)
                .findFirst()
                .orElseThrow();
    }

    private static Stream<String> codeUnits(JsonNode report) {
        return report.at("/graphs/0/units")
                .valueStream()
                .filter(unit -> unit.path("kind").asText().equals("code"))
                .map(unit -> "%s-%s reads %s at %s, writes %s at %s"
                        .formatted(Stream.of("line", "endLine", "readSet", "readPhase", "writeSet", "writePhase")
                                .map(field -> plain(unit.path(field)))
                                .toArray()));
    }

    private static String plain(JsonNode node) {
        return node.toString().replace("\"", "");
    }
}
