package advise.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Every parallel loop of the test programs and the samples, and every group of tasks of the cases and the samples, is rewritten, and the result prints what the serial program
 * does. {@code -Dadvise.only=REGEX} picks programs.
 */
@Execution(ExecutionMode.CONCURRENT)
class EveryLoopTest {
    private static final Map<String, String> SAMPLE_SIZES = Map.of(
            "align.c",
            "40",
            "compress.c",
            "2",
            "heat.c",
            "24",
            "kdtree.c",
            "300",
            "kmeans.c",
            "400",
            "lu.c",
            "24",
            "nbody.c",
            "24",
            "pagerank.c",
            "300",
            "sudoku.c",
            "2",
            "wordfreq.c",
            "2000");

    private static final Map<String, List<String>> LEFT_ALONE = Map.of(
            "counters.c", List.of("the step of row cannot be computed before the loop."),
            "roundabout-idioms.c",
                    List.of("each thread needs its own row, but the loop keeps or compares its address."));

    /** The other hazards mostly repeat these, and take as long again. */
    private static final String USUAL = "cases/|samples/|rewrites/|/counters|loop-forms|memory-reductions|work-storage";

    @TempDir
    Path root;

    static List<Path> programs() throws IOException {
        List<Path> all = new ArrayList<>();
        for (String folder : List.of(
                "src/test/resources/cases",
                "src/test/resources/verdicts",
                "src/test/resources/rewrites",
                "../samples")) {
            try (Stream<Path> files = Files.list(Path.of(folder))) {
                files.filter(file ->
                                file.toString().matches(".*(" + System.getProperty("advise.only", USUAL) + ").*\\.c"))
                        .sorted()
                        .forEach(all::add);
            }
        }
        return all;
    }

    @ParameterizedTest
    @MethodSource("programs")
    void rewrittenLoopsPrintWhatTheSerialOnesDo(Path source) throws IOException {
        Tools.require("clang");
        String name = source.getFileName().toString();
        List<String> input = Stream.ofNullable(SAMPLE_SIZES.get(name)).toList();
        var program = Parallelized.trained(new Workspace(root).copy(source), name, input.toArray(String[]::new));
        List<Integer> loops = program.parallelLoops();
        boolean plainToo = !source.toString().matches(".*/(cases|samples)/.*");
        List<String> versions = new ArrayList<>();
        Map<Integer, String> leftAlone = new TreeMap<>();
        for (List<Integer> lines : List.of(loops, plainToo ? List.<Integer>of() : program.taskGroups())) {
            if (!lines.isEmpty()) {
                leftAlone.putAll(program.rewrite(lines, versions, "--trust-profile", "--reassociate"));
            }
        }
        if (versions.isEmpty()) {
            return;
        }
        program.assertSame(
                versions,
                Stream.of("gcc -fopenmp", "clang -fopenmp", "gcc")
                        .limit(plainToo ? 3 : 2)
                        .toList(),
                List.of(input));
        assertThat(leftAlone.values())
                .as("%s leaves alone %s", name, leftAlone)
                .containsExactlyElementsOf(LEFT_ALONE.getOrDefault(name, List.of()));
    }
}
