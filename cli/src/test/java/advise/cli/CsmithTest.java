package advise.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random programs print the same checksum traced and plain, and yield a report. {@code -Dseeds=N} tries more. */
@Execution(ExecutionMode.CONCURRENT)
class CsmithTest {
    private static final int TIMED_OUT = 124;
    private static final List<String> LEVELS = List.of("-O0", "-O2", "-O0", "-O1", "-O0");

    static IntStream seeds() {
        return IntStream.rangeClosed(1, Integer.getInteger("seeds", 4));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void tracingKeepsTheChecksum(int seed, @TempDir Path root) throws IOException {
        Tools.require("csmith");
        Tools.require("clang");
        String compiler = seed % 4 == 0 ? "clang" : "gcc";
        String level = LEVELS.get(seed % LEVELS.size());
        Workspace workspace = new Workspace(root).set("ADVISE_CC", compiler);
        workspace
                .run("csmith", "--seed", String.valueOf(seed), "-o", "random.c")
                .succeeded();
        workspace
                .run(compiler, level, "-w", "-I/usr/include/csmith", "random.c", "-o", "plain")
                .succeeded();
        Result plain = workspace.run("timeout", "1", "./plain");
        assumeTrue(plain.status() != TIMED_OUT, "csmith's programs need not end");

        workspace
                .instrument(level, "-w", "-I/usr/include/csmith", "random.c", "-o", "traced")
                .quiet();

        assertThat(workspace.run("./traced")).isEqualTo(plain);
        assertThat(plain.out()).startsWith("checksum = ");
        assertThat(workspace.report().get("functions")).isNotEmpty();
    }
}
