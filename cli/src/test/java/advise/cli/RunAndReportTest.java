package advise.cli;

import static advise.cli.MixProject.verdicts;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class RunAndReportTest extends ProjectTest {
    private static final String ECHO = """
            #include <stdio.h>
            int cells[100000];
            void hot(void) { for (int i = 0; i < 100000; i++) cells[i] = i; }
            void cold(void) { for (int i = 0; i < 4; i++) cells[i] = 0; }
            int main(int count, char **words) {
                hot();
                cold();
                printf("%c %s\\n", getchar(), words[count - 1]);
                return count - 3;
            }
            """;

    @Test
    void runReportsOnItsOwnRunAndKeepsItWithTheOthers() throws IOException {
        work.set("ADVISE_DIR", "runs/all").input("x").write("echo.c", ECHO);
        assertThat(work.advise("run", "main.c", "mix.c").quiet().out()).startsWith(MixProject.OUTPUT);

        String out = work.advise("run", "echo.c", "--", "--", "--help").quiet().out();

        assertThat(out).startsWith("x --help\n").contains("echo.c:3").doesNotContain("mix.c");
        assertThat(verdicts(work.report(), "hot")).containsExactly("doall");
        assertThat(work.temporaryDirectory()).isEmptyDirectory();
    }

    @Test
    void aFailingProgramStillGetsItsReport() throws IOException {
        work.write("echo.c", ECHO);
        Result result = work.advise("run", "echo.c", "--", "a", "b", "c");
        result.saidOnly(1, "status 1");
        assertThat(result.out()).contains("echo.c:3");
    }

    @Test
    void aProfileThatCannotBeKeptStillGetsItsReport() throws IOException {
        Result result = work.set("ADVISE_DIR", "mix.h").advise("run", "main.c", "mix.c");
        result.saidOnly(1, "cannot keep the profile");
        assertThat(result.out()).contains("main.c:10");
    }

    @Test
    void aCompileErrorEndsTheRun() throws IOException {
        Result result = work.advise("run", "main.c");
        assertThat(result.status()).isEqualTo(1);
        assertThat(result.err()).contains("undefined reference");
        assertThat(result.out()).isEmpty();
    }

    @Test
    void hotspotsLeaveOutColdLoops() throws IOException {
        work.write("echo.c", ECHO);
        work.advise("run", "echo.c", "--", "a", "b").quiet();
        assertThat(work.report().path("loops").findValuesAsText("function")).contains("hot", "cold");
        assertThat(work.report("--hotspots").path("loops").findValuesAsText("function"))
                .containsOnly("hot");
        assertThat(work.report("--hotspots", "--threshold", "0%").path("loops").findValuesAsText("function"))
                .contains("cold");
    }

    @Test
    void theOutputFileChangesOnlyOnSuccess() throws IOException {
        work.write("old.txt", "precious");
        Files.createSymbolicLink(work.path("link.txt"), Path.of("old.txt"));
        work.advise("report", "-o", "link.txt").saidOnly(1, ".advise");
        assertThat(work.read("old.txt")).isEqualTo("precious");

        work.advise("run", "main.c", "mix.c").quiet();
        work.advise("report", "-o", "gone/new.txt").saidOnly(1, "cannot write gone/new.txt");
        work.advise("report", "-o", ".advise").saidOnly(1, "cannot write .advise");
        assertThat(work.advise("report", "-o", "link.txt").quiet().out()).isEmpty();
        assertThat(work.read("old.txt")).isEqualTo(work.advise("report").out());
    }
}
