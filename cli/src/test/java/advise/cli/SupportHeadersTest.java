package advise.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Seeded random pipelines and speculative loops, written straight against the headers. {@code -Dseeds=N} runs more. */
class SupportHeadersTest {
    private static final Path HEADERS =
            Path.of("../parallelizer/src/main/resources/advise/parallel").toAbsolutePath();
    private static final String SEEDS = System.getProperty("seeds", "60");

    @TempDir
    Path root;

    @ParameterizedTest
    @ValueSource(strings = {"pipeline-stress.c", "speculation-stress.c"})
    void threadsChangeNoResult(String name) throws IOException {
        assertSame(name, List.of("2", "3", "8"), "gcc", "-O2", "-fopenmp");
    }

    @ParameterizedTest
    @ValueSource(strings = {"pipeline-stress.c", "speculation-stress.c"})
    void threadSanitizerFindsNoRace(String name) throws IOException {
        Tools.require("clang");
        assertSame(name, List.of("3"), "clang", "-g", "-O1", "-fopenmp", "-fsanitize=thread");
    }

    private void assertSame(String name, List<String> threads, String... compiler) throws IOException {
        var workspace = new Workspace(root)
                .copy(Path.of("src/test/resources/headers", name))
                .set("OMP_WAIT_POLICY", "passive")
                .set("TSAN_OPTIONS", "ignore_noninstrumented_modules=1");
        build(workspace, name, "gcc", "-O1");
        Result serial = workspace.run("./stress", SEEDS).succeeded();
        assertThat(serial.out().lines().count()).isGreaterThanOrEqualTo(Long.parseLong(SEEDS));
        build(workspace, name, compiler);
        for (String count : threads) {
            assertThat(workspace.set("OMP_NUM_THREADS", count).run("./stress", SEEDS))
                    .as(count + " threads")
                    .isEqualTo(serial);
        }
    }

    private static void build(Workspace workspace, String name, String... compiler) throws IOException {
        Stream<String> rest = Stream.of(
                "-Wall",
                "-Wextra",
                "-Werror",
                "-Wno-unknown-pragmas",
                "-DADVISE_WARNINGS",
                "-DADVISE_ALWAYS_SPECULATE",
                "-I" + HEADERS.resolve("draft"),
                "-I" + HEADERS.resolve("speculation"),
                name,
                "-o",
                "stress");
        workspace
                .run(Stream.concat(Stream.of(compiler), rest).toArray(String[]::new))
                .succeeded();
    }
}
