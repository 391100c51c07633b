package advise.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Verdicts that depend on how a program is built, or on how its run ends. */
@Execution(ExecutionMode.CONCURRENT)
class VerdictsAcrossFilesTest {
    private static final String SCRATCH_LOOP = """
            static int scratch[2], out[9];
            void work(int *lent) {
                int local[2];
                for (int i = 0; i < 9; i++) { scratch[i % 2] = i; out[i] += scratch[i % 2]; }
                for (int i = 0; i < 9; i++) { local[i % 2] = i; out[i] += local[i % 2]; }
                for (int i = 0; i < 9; i++) { lent[i % 2] = i; out[i] += lent[i % 2]; }
            }
            """;

    private Workspace workspace;

    @BeforeEach
    void create(@TempDir Path root) throws IOException {
        workspace = new Workspace(root);
    }

    @Test
    void aLoopInAHeaderIsListedOnceWithItsWorstVerdict() throws IOException {
        workspace.write(
                "include/copy.h",
                "static void copy(int *to, int *from) { for (int i = 0; i < 8; i++) to[i] = from[i]; }\n");
        workspace.write("a.c", "#include \"include/copy.h\"\nvoid shift(int *p) { copy(p + 1, p); }\n");
        workspace.write("b.c", """
                #include "include/copy.h"
                void shift(int *);
                int x[9], y[9];
                int main(void) { copy(x, y); shift(x); return x[8]; }
                """);
        workspace.runPlainAndTraced("a.c", "b.c");
        JsonNode loops = workspace.report().path("loops");
        assertThat(loops).hasSize(1);
        assertThat(loops.at("/0/file").asText()).isEqualTo("include/copy.h");
        assertThat(loops.at("/0/verdict").asText()).isEqualTo("sequential");
        assertThat(loops.at("/0/iterations").asInt()).isEqualTo(16);
    }

    @Test
    void reductionsAreFoundThroughAnotherFile() throws IOException {
        workspace.write("a.c", """
                long total;
                void add(int x) { total += x; }
                int larger(int a, int b) { return a > b ? a : b; }
                """);
        workspace.write("b.c", """
                extern long total;
                void add(int);
                int larger(int, int);
                int main(void) {
                    int most = 0;
                    for (int i = 0; i < 9; i++) { add(i); most = larger(most, i * 5 % 7); }
                    return total + most;
                }
                """);
        workspace.runPlainAndTraced("a.c", "b.c");
        JsonNode loop = workspace.report().at("/loops/0");
        assertThat(loop.path("pragma").asText()).isEqualTo("#pragma omp parallel for reduction(max:most)");
        assertThat(loop.at("/edits/0/subject").asText()).isEqualTo("total");
    }

    @Test
    void aLibraryFunctionThatAnotherFileReplacesIsNotTakenForTheLibrarys() throws IOException {
        workspace.write("own.c", """
                int calls;
                double cbrt(double x) { return x + calls++; }
                int abs(int x) { return x < 0 ? -x : x; }
                void sizes(int *a) { for (int i = 0; i < 9; i++) a[i] = abs(a[i]); }
                """);
        workspace.write("main.c", """
                #include <math.h>
                void sizes(int *);
                static int a[9];
                static double root(int i) { return cbrt(i); }
                static void direct(void) { for (int i = 0; i < 9; i++) a[i] = cbrt(i); }
                static void nested(void) { for (int i = 0; i < 9; i++) a[i] = root(i); }
                int main(void) { direct(); nested(); sizes(a); return a[8]; }
                """);
        workspace.runPlainAndTraced("-O2", "-fno-builtin", "own.c", "main.c");
        assertThat(verdictsInSourceOrder()).isEqualTo("doall undecided undecided");
    }

    @Test
    void anUntracedCallerMayReadWhatItLent() throws IOException {
        workspace.write("work.c", SCRATCH_LOOP);
        workspace.write("main.c", "void work(int *);\nint main(void) { int lent[2]; work(lent); return lent[1]; }\n");
        workspace.run("gcc", "-c", "main.c").succeeded();
        workspace.runPlainAndTraced("work.c", "main.o");
        assertThat(verdictsInSourceOrder()).isEqualTo("doall doall undecided");
    }

    @Test
    void afterAPartialRunOnlyDataThatIsProvedDeadIsPrivate() throws IOException {
        workspace.write(
                "work.c",
                "#include <signal.h>\n" + SCRATCH_LOOP
                        + "int main(void) { int lent[2]; work(lent); raise(SIGTERM); }\n");
        workspace.runPlainAndTraced("work.c");
        assertThat(verdictsInSourceOrder()).isEqualTo("undecided doall undecided");
    }

    @Test
    void aLoopUnderOpenMpIsUndecided() throws IOException {
        workspace.write("a.c", """
                int a[9];
                int main(void) {
                #pragma omp parallel for
                    for (int i = 0; i < 9; i++) a[i] = i;
                    return a[8];
                }
                """);
        workspace.runPlainAndTraced("-fopenmp", "a.c");
        assertThat(verdictsInSourceOrder()).isEqualTo("undecided");
    }

    private String verdictsInSourceOrder() throws IOException {
        return workspace
                .report()
                .path("loops")
                .valueStream()
                .sorted(Comparator.comparingInt(loop -> loop.path("line").asInt()))
                .map(loop -> loop.path("verdict").asText())
                .collect(Collectors.joining(" "));
    }
}
