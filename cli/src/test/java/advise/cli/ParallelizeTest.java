package advise.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** What {@code advise parallelize} promises by default, and how it hands over its edits. */
@Execution(ExecutionMode.CONCURRENT)
class ParallelizeTest {
    private static final String HEAVY = """
            #include <stdio.h>
            #define N 3000
            static unsigned a[N], work[N];
            int main(void) {
            \t/* gr\u00fc\u00dfe */ for (int i = 0; i < N; i++) { // outer
            \t\tfor (int k = 0; k < 40; k++) work[k] = i * k;
            \t\tfor (int k = 0; k < 40; k++) a[i] = a[i] * 3 + work[k];
            \t}
            \tprintf("%u\\n", a[N - 1]);
            \treturn 0;
            }""";

    @TempDir
    Path root;

    @Test
    void theDefaultIsRightOnInputsAndBuildsThatNoRunHad() throws IOException {
        Path source = Path.of("src/test/resources/other-inputs/surprises.c");
        var program = Parallelized.trained(new Workspace(root).copy(source), "surprises.c");
        List<String> lines = Files.readAllLines(source);
        Function<String, List<Integer>> marked = kinds -> IntStream.rangeClosed(1, lines.size())
                .filter(line -> lines.get(line - 1).matches(".*/\\* (" + kinds + ") \\*/"))
                .boxed()
                .toList();
        List<Integer> parallel = program.parallelLoops();
        List<String> versions = new ArrayList<>();

        Map<Integer, String> leftAlone = program.rewrite(
                marked.apply("\\w+").stream().filter(parallel::contains).toList(), versions);

        assertThat(parallel).containsAll(marked.apply("proven|guarded|observed"));
        assertThat(leftAlone.keySet())
                .as("%s", leftAlone)
                .containsAll(marked.apply("observed"))
                .doesNotContainAnyElementsOf(marked.apply("proven|guarded"));
        List<List<String>> inputs = List.of(List.of(), List.of("odd"));
        program.assertSame(versions, List.of("gcc -fopenmp", "gcc"), inputs);
        program.assertSame(
                versions, List.of("gcc -fopenmp"), inputs, "-DSTRIDE=1", "-DCOUNT", "-DFAST=0", "-DN=9000", "-DONE=2");
        Tools.require("clang");
        program.assertSame(versions, List.of("clang -fopenmp"), inputs);
    }

    @Test
    void theDiffKeepsEveryByteThatItDoesNotChange() throws IOException {
        Tools.require("git");
        var workspace = new Workspace(root);
        String name = "my src/a b.c";
        Files.createDirectories(workspace.path("my src"));
        Files.writeString(workspace.path(name), HEAVY.replace("\n", "\r\n"), ISO_8859_1);
        Parallelized.trained(workspace, name);

        workspace.advise("parallelize", "--trust-profile", "-o", "out").succeeded();
        Files.writeString(
                workspace.path("diff"),
                workspace.advise("parallelize", "--trust-profile").succeeded().out(),
                ISO_8859_1);
        workspace.run("git", "apply", "diff").succeeded();

        String changed = Files.readString(workspace.path(name), ISO_8859_1);
        assertThat(workspace.path(name)).hasSameBinaryContentAs(workspace.path("out/" + name));
        assertThat(changed)
                .contains("#define N 3000\r\n", "gr\u00fc\u00dfe", "{ // outer\r\n", "#pragma omp")
                .endsWith("\treturn 0;\r\n}")
                .doesNotContainPattern("[^\r]\n|\n ");
        workspace.run("gcc", "-fopenmp", name, "-o", "parallel").quiet();
        assertThat(workspace.run("./parallel")).isEqualTo(workspace.run("./traced"));
        workspace.advise("parallelize").saidOnly(1, "a b.c has changed since the profile");
    }

    @Test
    void sourcesAreNotOverwrittenAndWrongPlacesAreNamed() throws IOException {
        var workspace = new Workspace(root);
        workspace.write("p.c", HEAVY);
        Parallelized.trained(workspace, "p.c");

        workspace.advise("parallelize", "--trust-profile", "-o", ".").saidOnly(1, "would overwrite the source");
        workspace.advise("parallelize", "p.c:2").saidOnly(1, "no loop and no task starts at p.c:2");
        workspace.advise("parallelize", "p.c:7").saidOnly(1, "is sequential");
        assertThat(workspace.read("p.c")).isEqualTo(HEAVY);
    }

    @Test
    void randomLoopsKeepTheirResults() throws IOException {
        var workspace = new Workspace(root);
        workspace.write(
                "random.c",
                new RandomLoops(Long.getLong("advise.seed", 2)).program(Integer.getInteger("advise.functions", 80)));
        var program = Parallelized.trained(workspace, "random.c");
        List<Integer> loops = program.parallelLoops();
        List<String> versions = new ArrayList<>();

        assertThat(program.rewrite(loops, versions, "--trust-profile")).hasSizeLessThan(loops.size() / 5);
        program.assertSame(versions, List.of("gcc -w -fopenmp"), List.of(List.of()));
    }

    @Test
    void schedulesFollowTheProfileAndHazardsAreNamed() throws IOException {
        var workspace = new Workspace(root);
        workspace.write("p.c", """
                #include <fenv.h>
                #include <stdio.h>
                static unsigned a[200], b[3][50];
                static volatile int flag;
                static double real[200];
                static unsigned churn(unsigned x, int n) { while (n--) x = x * 1274126177u ^ x >> 13; return x; }
                int main(int argc, char **argv) {
                    for (int i = 0; i < 200; i++) a[i] = churn(i, 20 * i);
                    for (int i = 0; i < 3; i++)
                        for (int j = 0; j < 50; j++) b[i][j] = churn(i + j, 500);
                    for (int n = 0; n < 200; n++)
                        for (int i = 0; i < n + argc; i++) a[i] = a[i] * 3 + n;
                    for (int i = 0; i < 200; i++) a[i] += flag;
                    fesetround(FE_UPWARD);
                    for (int i = 0; i < 200; i++) real[i] = 1.0 / (a[i] | 1);
                    printf("%u %a\\n", b[2][49], real[199]);
                }
                """);
        var program = Parallelized.trained(workspace, "p.c");
        List<String> versions = new ArrayList<>();

        Map<Integer, String> leftAlone = program.rewrite(List.of(8, 9, 12, 13, 15), versions, "--trust-profile");

        assertThat(workspace.read("v0/p.c"))
                .contains("for schedule(dynamic", "for collapse(2)", "for if((n + argc) > ");
        assertThat(leftAlone.get(13)).contains("volatile");
        assertThat(leftAlone.get(15)).contains("fesetround");
        program.assertSame(versions, List.of("gcc -fopenmp"), List.of(List.of()));
    }

    @Test
    void aLargeLocalArrayFitsWhereTheStackIsUnlimited() throws IOException {
        var workspace = new Workspace(root);
        workspace.write("p.c", """
                static int out[8];
                int main(int argc, char **argv) {
                    for (int i = 0; i < 8; i++) {
                        char room[argc > 1 ? 4 << 20 : 9];
                        for (int k = 0; k < (int)sizeof room; k++) room[k] = i;
                        out[i] = room[i];
                    }
                    return out[7] != 7;
                }
                """);
        Parallelized.trained(workspace, "p.c");
        workspace.advise("parallelize", "p.c:3", "-o", "out").succeeded();
        workspace.run("gcc", "-fopenmp", "out/p.c", "-o", "parallel").quiet();
        workspace
                .run("sh", "-c", "ulimit -s unlimited 2>/dev/null; OMP_NUM_THREADS=2 exec ./parallel large")
                .succeeded();
    }

    @Test
    void aRefusedLoopGivesWayToTheOneWithinIt() throws IOException {
        var workspace = new Workspace(root);
        workspace.write("p.c", """
                #include <stdio.h>
                static double a[8][40000];
                int main(void) {
                    double sum = 0;
                    for (int i = 0; i < 8; i++) {
                        for (int j = 0; j < 40000; j++) a[i][j] = 1.0 / (i + j + 1);
                        sum += a[i][7];
                    }
                    printf("%a\\n", sum);
                }
                """);
        Parallelized.trained(workspace, "p.c");

        assertThat(workspace.advise("parallelize").succeeded().err())
                .contains("Parallel: p.c:6", "Left alone: p.c:5", "--reassociate");
        assertThat(workspace.advise("parallelize", "--reassociate").succeeded().out())
                .contains("parallel for reduction(+:sum)");
    }

    @Test
    void aWorkArrayOfAnotherFileIsPrivateInEveryFileThatDeclaresIt() throws IOException {
        var workspace = new Workspace(root).set("OMP_NUM_THREADS", "4").set("OMP_WAIT_POLICY", "passive");
        workspace.write(
                "include/work.h",
                "#ifndef SIZE\n#define SIZE 300000\n#endif\nextern long small[8], large[SIZE];\nlong step(int i);\n");
        workspace.write("lib/work.c", """
                #include "work.h"
                long small[8], large[SIZE];
                long step(int i) {
                    for (int k = 0; k < 8; k++) small[k] = large[k * 100] = i * k;
                    return small[3] + large[500];
                }
                """);
        workspace.write("main.c", """
                #include <stdio.h>
                #include "work.h"
                static long out[9000];
                int main(void) {
                    for (int i = 0; i < 9000; i++) out[i] = step(i);
                    for (int i = 0; i < 8; i++) out[i] += small[i];
                    printf("%ld %ld %ld\\n", out[5], out[8999], large[700]);
                }
                """);
        workspace
                .instrument("-Iinclude", "main.c", "lib/work.c", "-o", "traced")
                .succeeded();
        Result serial = workspace.run("./traced");

        Result result = workspace.advise("parallelize", "--trust-profile", "main.c:5", "main.c:6", "-o", "out");

        assertThat(result.err()).contains("Parallel: main.c:5", "Left alone: main.c:6", "both use small");
        workspace
                .run(
                        "gcc",
                        "-Wall",
                        "-fopenmp",
                        "-DSIZE=3000000",
                        "-Iout/include",
                        "out/main.c",
                        "out/lib/work.c",
                        "-o",
                        "parallel")
                .quiet();
        assertThat(workspace.run("./parallel")).isEqualTo(serial);
    }
}
