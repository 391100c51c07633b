package advise.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Pipelines and speculative loops print what the serial program does, also on inputs that the training did not show.
 * {@code -Druns=200} repeats each sample that often at each number of threads.
 */
@Execution(ExecutionMode.CONCURRENT)
class OverlapCodeTest {
    private static final Path RESOURCES = Path.of("src/test/resources");
    private static final String ALWAYS = "-DADVISE_ALWAYS_SPECULATE";

    @TempDir
    Path root;

    @ParameterizedTest
    @CsvSource({
        "pipelines/forms.c, pipeline, --trust-profile, 30 0 1 2 47",
        "pipelines/data.c, pipeline, --trust-profile, 20 0 1 33",
        "pipelines/output.c, pipeline, --threads=4, 12 0 40",
        "pipelines/proven.c, pipeline, --threads=4, 20 0 1 40 50",
        "pipelines/streams.c, pipeline, --trust-profile, 20 0 7 33",
        "speculations/styles.c, speculative, --threads=4, 300 1 2 9",
        "speculations/figure3.c, speculative, --threads=4, 1000 0 30000",
        "speculations/stale.c, speculative, --threads=4, 0 1",
        "speculations/forms.c, speculative, --threads=4, 400 1 2 9"
    })
    void everyMarkedLoopIsRewritten(String file, String strategy, String option, String arguments) throws IOException {
        Path source = RESOURCES.resolve(file);
        List<List<String>> inputs =
                Arrays.stream(arguments.split(" ")).map(List::of).toList();
        var program = Parallelized.trained(
                new Workspace(root).copy(source),
                source.getFileName().toString(),
                inputs.get(0).get(0));
        List<String> versions = new ArrayList<>();

        assertThat(program.rewrite(marked(source, strategy), versions, "--strategy", strategy, option))
                .isEmpty();

        List<String> compilers = new ArrayList<>(List.of("gcc -fopenmp", "gcc"));
        Tools.find("clang").ifPresent(found -> compilers.add("clang -fopenmp"));
        program.assertSame(versions, compilers, inputs, ALWAYS);
    }

    @ParameterizedTest
    @CsvSource({
        "blocksort.c, pipeline, 300, 300;50",
        "scorer.c, pipeline, 6, 20",
        "hull.c, speculative, 30000, 5000;1500 1",
        "treecode.c, speculative, 1500 1e-3, 1500 1e-3;500 1"
    })
    void thePlanOfEachSampleIsRightOnAnyNumberOfThreads(String name, String kind, String training, String arguments)
            throws IOException {
        Path source = Path.of("../samples/overlap", name);
        var workspace = new Workspace(root).copy(source).input(Files.readString(source));
        Parallelized.trained(workspace, name, training.split(" "));
        if (kind.equals("pipeline")) {
            workspace.advise("annotate", "-o", "annotated").succeeded();
            workspace.run("cp", "-r", "annotated/.", ".").succeeded();
            Parallelized.trained(workspace, name, training.split(" "));
        }

        assertThat(workspace
                        .advise("parallelize", "--threads", "4", "-o", "out")
                        .succeeded()
                        .err())
                .contains("in main (" + kind + "), ");

        workspace.run("gcc", "-O2", name, "-lm", "-o", "serial").succeeded();
        workspace
                .run("gcc", "-O2", "-fopenmp", "-I", "out", "out/" + name, "-lm", "-o", "adaptive")
                .succeeded();
        workspace
                .run("gcc", "-O2", "-fopenmp", ALWAYS, "-I", "out", "out/" + name, "-lm", "-o", "always")
                .succeeded();
        for (String input : arguments.split(";", -1)) {
            String runs = "for threads in 1 2 3 4 5 6 7 8; do for run in $(seq " + Integer.getInteger("runs", 1)
                    + "); do for program in adaptive always; do" + " OMP_NUM_THREADS=$threads ./$program " + input
                    + " <" + name + " | cmp - expected || exit 1; done; done; done";
            workspace
                    .run("sh", "-c", "./serial " + input + " <" + name + " >expected && " + runs)
                    .succeeded();
        }
    }

    @Test
    void theClauseAsksForSpeculationWithoutAnOption() throws IOException {
        var workspace = new Workspace(root).copy(RESOURCES.resolve("speculations/figure3.c"));
        Parallelized.trained(workspace, "figure3.c");

        Result result = workspace.advise("parallelize", "-o", "out").succeeded();

        assertThat(result.err()).contains("figure3.c:18 in main (speculative)");
        assertThat(workspace.read("out/figure3.c"))
                .doesNotContain("#pragma omp")
                .contains("ADVISE_STORE(array[Q - 1],");
    }

    @Test
    void aBuildWithOtherMacrosStaysRight() throws IOException {
        var program =
                Parallelized.trained(new Workspace(root).copy(RESOURCES.resolve("speculations/forms.c")), "forms.c");
        List<String> versions = new ArrayList<>();
        int line = Files.readAllLines(RESOURCES.resolve("speculations/forms.c"))
                        .indexOf("    for (int i = 0; i < N; i++) { // speculative")
                + 1;

        assertThat(program.rewrite(List.of(line), versions, "--strategy", "speculative"))
                .isEmpty();

        program.assertSame(versions, List.of("gcc -fopenmp"), List.of(List.of()), ALWAYS, "-DSTRIDE=11");
    }

    @Test
    void loopsOfTwoFilesMayCopyTheFunctionsOfOneHeader() throws IOException {
        String head = "#include \"cells.h\"\n";
        var workspace = new Workspace(root);
        workspace.write("cells.h", """
                        extern int cells[9];
                        void mix(int), again(void);
                        static inline void bump(int i) { cells[i % 9] = cells[i % 7] / 2 + i; }
                        """);
        workspace.write("one.c", head + """
                        int cells[9];
                        int main(void) { for (int i = 0; i < 99; i++) { bump(i); mix(i); }
                            again(); return cells[4] % 100; }
                        """);
        workspace.write("two.c", head + """
                        void mix(int i) { bump(i * 5); }
                        void again(void) { for (int i = 0; i < 99; i++) mix(i); }
                        """);
        workspace.instrument("one.c", "two.c", "-o", "traced").succeeded();
        Result serial = workspace.run("./traced");

        Result result = workspace.advise("parallelize", "--strategy", "speculative", "-o", "out", "one.c:3", "two.c:3");

        assertThat(result.succeeded().err()).doesNotContain("Left alone");
        workspace
                .run("gcc", "-fopenmp", ALWAYS, "out/one.c", "out/two.c", "-o", "parallel")
                .succeeded();
        assertThat(workspace.run("./parallel")).isEqualTo(serial);
    }

    @ParameterizedTest
    @CsvSource({"--threads=4, known|possible", "--trust-profile, known"})
    void noPointerIntoAWorkersDataOutlivesItsIteration(String option, String refused) throws IOException {
        Path source = RESOURCES.resolve("pipelines/kept-addresses.c");
        var program = Parallelized.trained(new Workspace(root).copy(source), "kept-addresses.c");
        List<String> versions = new ArrayList<>();

        Map<Integer, String> reasons =
                program.rewrite(marked(source, "pipeline|known|possible"), versions, "--strategy", "pipeline", option);

        assertThat(reasons).containsOnlyKeys(marked(source, refused));
        assertThat(reasons.values())
                .allMatch(reason -> reason.matches(".*(outlives an iteration|buffer for getline).*"));
        program.assertSame(versions, List.of("gcc -fopenmp"), List.of(List.of()));
    }

    private static List<Integer> marked(Path source, String words) throws IOException {
        List<String> lines = Files.readAllLines(source);
        return IntStream.rangeClosed(1, lines.size())
                .filter(line -> lines.get(line - 1).matches(".*// (" + words + ")"))
                .boxed()
                .toList();
    }

    @Test
    void anUnprovenPipelineNeedsTheUsersWord() throws IOException {
        var workspace = new Workspace(root).copy(Path.of("../samples/overlap/scorer.c"));
        Parallelized.trained(workspace, "scorer.c", "6");

        Result result = workspace.advise("parallelize", "--strategy", "pipeline", "scorer.c:68");

        assertThat(result.out()).isEmpty();
        assertThat(result.err()).contains("Left alone: scorer.c:68", "ADVISE_KILL(rows)", "--trust-profile");
    }
}
