package advise.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SarifTest {
    private static final String PROGRAM = """
            int a[100];
            int main(void) {
                for (int i = 0; i < 100; i++) a[i] = i;
                for (int i = 0; i < 100; i++) a[i] = i;
                for (int i = 1; i < 100; i++) {
                    int last = a[i - 1];
                    a[i] = last / 2;
                }
                return a[99];
            }
            """;

    @TempDir
    Path root;

    @Test
    void aResultHasItsRuleARelativePathAndBothEndsOfItsDependence() throws IOException {
        JsonNode run = run("one", PROGRAM);
        assertThat(run.at("/tool/driver/rules").findValuesAsText("id"))
                .containsSubsequence("doall", "reduction", "pipeline", "doacross", "sequential", "undecided", "tasks");
        assertThat(run.path("results").findValuesAsText("ruleId")).startsWith("doall", "doall", "sequential");
        assertThat(run.path("results").findValuesAsText("uri")).containsOnly("my%20src/a%23b.c");
        JsonNode related = run.at("/results/2/relatedLocations");
        assertThat(related.findValuesAsText("startLine")).containsExactly("7", "6");
        assertThat(related.findValuesAsText("text"))
                .containsExactly("RAW on a: written here", "RAW on a: then read here");
    }

    @Test
    void fingerprintsDifferAndOutliveAMove() throws IOException {
        List<String> before = run("one", PROGRAM).findValuesAsText("adviseCode/v1");
        assertThat(before).hasSizeGreaterThan(2).doesNotHaveDuplicates();
        assertThat(run("other", "\n\n" + PROGRAM.replace("    ", "\t")).findValuesAsText("adviseCode/v1"))
                .isEqualTo(before);
    }

    /** Builds beside the sources, as CMake does. */
    private JsonNode run(String project, String program) throws IOException {
        Workspace work = new Workspace(root, project + "/build");
        work.write("../my src/a#b.c", program);
        work.advise("run", "../my src/a#b.c").quiet();
        return new ObjectMapper()
                .readTree(work.advise("report", "--format", "sarif").quiet().out())
                .at("/runs/0");
    }
}
