package advise.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One traced program of three files, linked from objects, whose argument picks a fault for the parallel version. */
@Execution(ExecutionMode.SAME_THREAD)
class VerifyTest {
    private static final String AT_FAULT = "At fault: faulty.c:35 in faulty (spmd).";

    private static Workspace workspace;

    @BeforeAll
    static void record(@TempDir Path root) throws IOException {
        workspace = new Workspace(root, "my project").copy(Path.of("src/test/resources/verify"));
        workspace.set("OMP_WAIT_POLICY", "passive").write("input.txt", "16\n");
        workspace.instrument("-c", "main.c", "sound.c", "faulty.c").succeeded();
        workspace
                .instrument("main.o", "sound.o", "faulty.o", "-lm", "-o", "prog")
                .succeeded();
        workspace.run("sh", "-c", "./prog <input.txt").succeeded();
        workspace.write("result.txt", "precious");
    }

    @Test
    void theRecordedRunPassesAndNoFileOfTheUsersChanges() throws IOException {
        Result result = verify("--no-races").succeeded();
        assertThat(result.out())
                .contains("standard output, standard error, result.txt", "Measured", "Predicted", "Verified")
                .containsPattern("1 +same.*\n +2 +same.*\n +4 +same")
                .doesNotContain("ends with status");
        assertThat(workspace.read("result.txt")).isEqualTo("precious");
        try (Stream<Path> left = Files.list(workspace.temporaryDirectory())) {
            assertThat(left).isEmpty();
        }
    }

    @Test
    void anOutputNamedByItsAbsolutePathIsNotOverwritten() throws IOException {
        Path outside = workspace.write("../outside.txt", "precious").normalize();
        assertThat(verify("--no-races", "--", "", outside.toString())
                        .succeeded()
                        .out())
                .contains("outside.txt");
        assertThat(outside).hasContent("precious");
    }

    @ParameterizedTest
    @CsvSource({
        "wrong, differs in line 3 of standard output",
        "rounding, differs in line 3 of standard output",
        "file, differs in line 1 of result.txt",
        "status, 'ends with status 7, not 0'",
        "crash, crashes with SIGABRT",
        "hang, does not end within 2 s"
    })
    void aFaultIsTracedToItsChange(String fault, String message) throws IOException {
        Result result = verify("--timeout", "2", "--", fault);
        assertThat(result.status()).isEqualTo(1);
        assertThat(result.out()).contains(message, AT_FAULT, "Not verified").doesNotContain("sound.c");
    }

    @Test
    void aSlowChangeIsFound() throws IOException {
        assumeTrue(Runtime.getRuntime().availableProcessors() > 1, "one processor gives no timing");
        Result result = verify("--threads", "2", "--", "slow");
        assertThat(result.status()).isEqualTo(1);
        assertThat(result.out()).contains("is slower", AT_FAULT);
    }

    @Test
    void aRaceThatLeavesTheOutputAloneIsFound() throws IOException {
        Tools.require("clang");
        assertThat(verify().succeeded().out()).contains("Races: none on 4 threads");
        Result result = verify("--", "race");
        assertThat(result.status()).isEqualTo(1);
        assertThat(result.out()).contains("has a data race", "a write at faulty.c:", AT_FAULT);
    }

    @Test
    void roundingCanBeAllowed() throws IOException {
        verify("--no-races", "--tolerance", "1e-9", "--epsilon", "1e-9", "--", "rounding")
                .succeeded();
    }

    @Test
    void aSerialProgramThatDoesNotRepeatNeedsItsLinesIgnored() throws IOException {
        Result result = verify("--", "clock");
        assertThat(result.status()).isEqualTo(1);
        assertThat(result.out())
                .contains("not repeatable", "line 4", "--ignore")
                .doesNotContain("At fault");
        verify("--no-races", "--ignore", "^process \\d+$", "--", "clock").succeeded();
    }

    @Test
    void theUsersOwnCommandsBuildAndRun() throws IOException {
        Tools.require("make");
        String run = "echo 12 | ./prog \"$1\" named.txt";
        verify("--no-races", "--build", "make", "--run", run, "--output", "named.txt")
                .succeeded();
        assertThat(verify("--run", run, "--", "file").out()).contains("line 1 of named.txt", AT_FAULT);
        assertThat(workspace.path("named.txt")).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource({
        "--run, true, has to start ./prog",
        "--build, exit 3, fails: it prints no error",
        "--output, absent.txt, does not write absent.txt",
        "--ignore, (, no regular expression"
    })
    void aCheckThatWouldTestNothingIsRefused(String option, String value, String message) throws IOException {
        Result result = verify(option, value);
        assertThat(result.status()).isNotZero();
        assertThat(result.err()).contains(message);
        assertThat(result.out()).doesNotContain("Verified");
    }

    private static Result verify(String... more) throws IOException {
        return workspace.advise(
                Stream.concat(Stream.of("verify", "--trust-profile", "sound.c:5", "faulty.c:35"), Stream.of(more))
                        .toArray(String[]::new));
    }
}
