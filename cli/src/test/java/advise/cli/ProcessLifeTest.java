package advise.cli;

import static advise.cli.Observed.loop;
import static advise.cli.Observed.profile;
import static advise.cli.Observed.verdict;
import static org.assertj.core.api.Assertions.assertThat;

import advise.profile.Profile;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** However a traced program runs and ends, it does so as the plain one does, and leaves a true profile. */
class ProcessLifeTest {
    private Workspace workspace;

    @BeforeEach
    void copyPrograms(@TempDir Path root) throws IOException {
        workspace = new Workspace(root).copy(Path.of("src/test/resources/process"));
    }

    private void build(String source) throws IOException {
        workspace.run("gcc", "-O2", "-w", source, "-o", "plain").succeeded();
        workspace.instrument("-O2", "-w", source, "-o", "traced").succeeded();
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource({
        "interrupt, 130, SIGINT",
        "terminate, 143, SIGTERM",
        "abort, 134, SIGABRT",
        "crash, 139, SIGSEGV",
        "overflow, 139, SIGSEGV",
        "handler, 2, signal handler",
        "reraise, 143, SIGTERM",
        "one-shot, 143, SIGTERM",
        "exit, 3,",
        "_exit, 4,",
        "exec, 5,"
    })
    void everyEndingLeavesAProfile(String how, int status, String cutShort) throws IOException {
        build("ending.c");
        Result traced = workspace.run("./traced", how);

        assertThat(traced).isEqualTo(workspace.run("./plain", how));
        assertThat(traced.status()).isEqualTo(status);
        Profile profile = profile(workspace);
        assertThat(profile.runs()).singleElement().satisfies(run -> {
            assertThat(run.command()).containsExactly("./traced", how);
            assertThat(run.cutShort().isPresent()).isEqualTo(cutShort != null);
            run.cutShort().ifPresent(reason -> assertThat(reason).contains(cutShort));
        });
        assertThat(loop(profile, 72).tally().iterations()).isEqualTo(6);
        assertThat(verdict(workspace, 70)).isEqualTo("doall");
    }

    @Test
    void handlersThatInterruptTheRuntimeHarmNothing() throws IOException {
        workspace.runPlainAndTraced("-O2", "timer.c");

        assertThat(profile(workspace).runs().get(0).cutShort()).isEmpty();
        assertThat(verdict(workspace, 29)).isEqualTo("doall");
    }

    @Test
    void forkCountsNothingTwice() throws IOException {
        workspace.runPlainAndTraced("-O2", "forks.c");

        Profile profile = profile(workspace);
        assertThat(profile.runs()).hasSize(3);
        assertThat(loop(profile, 10).tally().iterations()).isEqualTo(40);
        assertThat(loop(profile, 13).tally().iterations()).isEqualTo(21);
        assertThat(loop(profile, 10).exclusiveWork())
                .isEqualTo(loop(profile, 10).tally().work());
    }

    @Test
    void deepRecursionFits() throws IOException {
        workspace.runPlainAndTraced("-O2", "-pthread", "deep.c");

        assertThat(loop(profile(workspace), 11).tally().instances()).isEqualTo(200_000);
    }

    @Test
    void aTimeLimitStopsTracingButNotTheProgram() throws IOException {
        build("large.c");
        workspace.set("ADVISE_MAX_SECONDS", "0.000001");

        assertThat(workspace.run("./traced")).isEqualTo(workspace.run("./plain"));
        assertThat(profile(workspace).runs().get(0).cutShort().orElseThrow()).contains("ADVISE_MAX_SECONDS");
        assertThat(verdict(workspace, 14)).isEqualTo("undecided");
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource({"export ADVISE_MAX_MEGABYTES=40", "ulimit -v 150000"})
    void exhaustedShadowGivesOneMessageAndAPartialProfile(String limit) throws IOException {
        build("large.c");
        Result traced = workspace.run("sh", "-c", limit + "; exec ./traced");

        assertSameButForOneLine(traced, "shadow memory ran out");
        assertThat(profile(workspace).runs().get(0).cutShort()).isPresent();
        assertThat(verdict(workspace, 12)).isEqualTo("doall");
    }

    @Test
    void bytesWithTwoAddressesStopTracing() throws IOException {
        build("mirror.c");

        assertSameButForOneLine(workspace.run("./traced"), "twice");
        assertThat(verdict(workspace, 17)).isEqualTo("doall");
        assertThat(verdict(workspace, 20)).isEqualTo("undecided");
    }

    @Test
    void aBadSettingIsNamedAndIgnored() throws IOException {
        build("forks.c");

        assertSameButForOneLine(workspace.set("ADVISE_MAX_SECONDS", "5m").run("./traced"), "'5m'");
        assertThat(profile(workspace).runs()).allMatch(run -> run.cutShort().isEmpty());
    }

    @Test
    void aDirectoryThatCannotBeWrittenGivesOneMessage() throws IOException {
        build("ending.c");

        assertSameButForOneLine(
                workspace.set("ADVISE_DIR", "ending.c/profile").run("./traced"), "cannot write the profile");
    }

    /** Output goes through pipes, which the limit on file sizes does not touch. */
    @Test
    void aFailedWriteHarmsNoEarlierProfile() throws IOException {
        build("ending.c");
        workspace.run("./traced").succeeded();
        String before = workspace.run("ls", "-AR", ".advise").out();

        Result full = workspace.run("sh", "-c", "(ulimit -f 0; ./traced 2>&1; echo status $?) | cat");

        assertThat(full.out().lines()).hasSize(3).contains("81", "status 0");
        assertThat(full.out()).contains("cannot write the profile");
        assertThat(workspace.run("ls", "-AR", ".advise").out()).isEqualTo(before);
    }

    private void assertSameButForOneLine(Result traced, String message) throws IOException {
        Result plain = workspace.run("./plain");
        assertThat(traced.status()).isEqualTo(plain.status());
        assertThat(traced.out()).isEqualTo(plain.out());
        assertThat(traced.err()).startsWith("advise: ").contains(message).hasLineCount(1);
    }
}
