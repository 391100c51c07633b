package advise.cli;

import static advise.cli.Observed.loop;
import static advise.cli.Observed.profile;
import static advise.cli.Observed.verdict;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs add up, and runs of other code do not. */
class MergingTest {
    private static final int LOOP = 7;
    private static final String PROGRAM = """
            #include <stdlib.h>
            #include "gap.h"
            int a[64];
            int main(int argc, char **argv)
            {
                int gap = argc > 1 ? atoi(argv[1]) : GAP;
                for (int i = 20; i < 40; i++)
                    a[i] = a[i - gap] * 3 + 1;
                return a[0];
            }
            """;

    private Workspace workspace;

    @BeforeEach
    void writeProgram(@TempDir Path root) throws IOException {
        workspace = new Workspace(root);
        workspace.write("shift.c", PROGRAM);
        workspace.write("gap.h", "#ifndef GAP\n#define GAP 1\n#endif\n");
        workspace.instrument("-O2", "shift.c").succeeded();
    }

    @Test
    void oneDependentRunBlocksTheLoopAtTheLeastDistance() throws IOException {
        workspace.run("./a.out", "20").succeeded();
        assertThat(verdict(workspace, LOOP)).isEqualTo("doall");

        workspace.run("./a.out", "3").succeeded();
        workspace.run("./a.out", "5").succeeded();
        workspace.run("./a.out", "20").succeeded();

        assertThat(verdict(workspace, LOOP)).isEqualTo("sequential");
        assertThat(workspace.report().at("/loops/0/blockers/0/distance").asInt())
                .isEqualTo(3);
    }

    @Test
    void runsOfAnEditedSourceAreLeftOutAndNamed() throws IOException {
        assertLeftOutAfter("shift.c", PROGRAM.replace("i - gap", "i - 20 * gap"), "-O2", "shift.c has changed");
    }

    @Test
    void soAreThoseOfAnEditedHeader() throws IOException {
        assertLeftOutAfter("gap.h", "#define GAP 20\n", "-O2", "gap.h has changed");
    }

    @Test
    void soAreThoseOfOtherMacros() throws IOException {
        assertLeftOutAfter("shift.c", PROGRAM, "-DGAP=20", "other options");
    }

    private void assertLeftOutAfter(String file, String text, String option, String reason) throws IOException {
        workspace.run("./a.out").succeeded();

        workspace.write(file, text);
        workspace.instrument(option, "shift.c").succeeded();
        workspace.run("./a.out").succeeded();

        assertThat(verdict(workspace, LOOP)).isEqualTo("doall");
        assertThat(workspace.advise("report").succeeded().out()).contains("Left out 1 run", reason);
    }

    @Test
    void otherOptionsForTheSameCodeMerge() throws IOException {
        workspace.run("./a.out").succeeded();
        workspace.instrument("-O0", "-g", "shift.c").succeeded();
        workspace.run("./a.out", "20").succeeded();

        assertThat(profile(workspace).leftOut()).isEmpty();
        assertThat(workspace.report().get("loops")).hasSize(1);
        assertThat(verdict(workspace, LOOP)).isEqualTo("sequential");
    }

    @Test
    void soDoTwoProgramsBuiltFromOneText() throws IOException {
        workspace.run("./a.out").succeeded();
        workspace.instrument("-DGAP=20", "shift.c", "-o", "wide").succeeded();
        workspace.run("./wide").succeeded();

        assertThat(profile(workspace).leftOut()).isEmpty();
        assertThat(verdict(workspace, LOOP)).isEqualTo("sequential");
    }

    @Test
    void aProfileHoldsTheUsersFilesAndNoOthers() throws IOException {
        workspace.run("./a.out").succeeded();

        assertThat(profile(workspace).program().units().get(0).files())
                .extracting(file -> Path.of(file.path()))
                .containsExactly(workspace.path("shift.c"), workspace.path("gap.h"));
    }

    @Test
    void aCopyNeedsNeitherSourcesNorProgramAndCountsOnce() throws IOException {
        workspace.run("./a.out").succeeded();
        JsonNode report = workspace.report();
        workspace.run("cp", "-r", ".advise", "copy").succeeded();
        workspace.run("rm", "shift.c", "gap.h", "a.out").succeeded();

        assertThat(workspace.report("copy")).isEqualTo(report);
        assertThat(workspace.report("copy", ".advise")).isEqualTo(report);
    }

    @Test
    void sixtyFourProcessesAtOnceLoseNoRun() throws IOException {
        workspace.run("sh", "-c", "for i in $(seq 64); do ./a.out & done; wait").succeeded();

        assertThat(profile(workspace).runs()).hasSize(64);
        assertThat(loop(profile(workspace), LOOP).tally().iterations()).isEqualTo(64 * 20);
    }
}
