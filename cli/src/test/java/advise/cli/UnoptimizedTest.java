package advise.cli;

import static org.assertj.core.api.Assertions.assertThat;

import advise.profile.Profile;
import advise.profile.Ref;
import advise.profile.RegionProfile;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * A build with {@code -DADVISE_UNOPTIMIZED}, which reports every access as it happens, records the same facts and gets
 * the same findings as the usual one. {@code -Dadvise.seed} and {@code -Dadvise.functions} vary the random programs.
 */
@Execution(ExecutionMode.CONCURRENT)
class UnoptimizedTest {
    private static final long SEED = Long.getLong("advise.seed", 1);
    private static final int FUNCTIONS = Integer.getInteger("advise.functions", 100);

    private record Outcome(Result run, Profile profile, JsonNode report) {}

    @TempDir
    Path root;

    static List<Path> cases() throws IOException {
        try (Stream<Path> files = Files.list(Path.of("src/test/resources/cases"))) {
            return files.sorted().toList();
        }
    }

    @ParameterizedTest
    @MethodSource("cases")
    void onTheCases(Path source) throws IOException {
        compare(source, "./prog");
    }

    @ParameterizedTest
    @CsvSource({
        "align, 10", "compress, 2", "heat, 16", "kdtree, 300", "kmeans, 300",
        "lu, 40", "nbody, 20", "pagerank, 600", "sudoku, 1", "wordfreq, 9000"
    })
    void onTheSamples(String sample, String size) throws IOException {
        compare(Path.of("../samples", sample + ".c"), "./prog", size);
    }

    @Test
    void onCodeThatMostlyReads() throws IOException {
        compare(Path.of("src/test/resources/tracing/readers.c"), "./prog");
    }

    @Test
    void onRandomLoops() throws IOException {
        compare(Files.writeString(root.resolve("loops.c"), new RandomLoops(SEED).program(FUNCTIONS / 2)), "./prog");
    }

    @Test
    void onRandomWalks() throws IOException {
        compare(Files.writeString(root.resolve("walks.c"), new RandomWalks(SEED).program(FUNCTIONS)), "./prog");
    }

    private void compare(Path source, String... command) throws IOException {
        Outcome usual = observe(source, "-UADVISE_UNOPTIMIZED", command);
        Outcome plain = observe(source, "-DADVISE_UNOPTIMIZED", command);

        assertThat(usual.run()).isEqualTo(plain.run());
        assertThat(usual.profile().regions().keySet())
                .isNotEmpty()
                .isEqualTo(plain.profile().regions().keySet());
        for (Map.Entry<Ref, RegionProfile> region : plain.profile().regions().entrySet()) {
            RegionProfile found = usual.profile().of(region.getKey());
            String where =
                    plain.profile().program().region(region.getKey()).place().toString();
            assertThat(found.dependences())
                    .as(where)
                    .hasSameElementsAs(region.getValue().dependences());
            assertThat(found.accesses()).as(where).isEqualTo(region.getValue().accesses());
            assertThat(found.tally()).as(where).isEqualTo(region.getValue().tally());
        }
        assertThat(usual.profile().counts()).isEqualTo(plain.profile().counts());
        assertThat(usual.profile().calls()).isEqualTo(plain.profile().calls());
        assertThat(usual.report().get("loops")).isEqualTo(plain.report().get("loops"));
        assertThat(usual.report().get("tasks")).isEqualTo(plain.report().get("tasks"));
    }

    private Outcome observe(Path source, String option, String... command) throws IOException {
        Workspace workspace = new Workspace(root, option).copy(source);
        workspace
                .instrument("-w", option, source.getFileName().toString(), "-lm", "-o", "prog")
                .succeeded();
        return new Outcome(workspace.run(command), Observed.profile(workspace), workspace.report());
    }
}
