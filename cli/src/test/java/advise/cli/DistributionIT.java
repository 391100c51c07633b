package advise.cli;

import static advise.cli.MixProject.assertFullyTraced;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The tarball as a user has it: in an odd place, read-only, behind symbolic links, in the C locale. */
class DistributionIT extends ProjectTest {
    private static Workspace installation;
    private static Path links;

    @BeforeAll
    static void unpack(@TempDir Path root) throws IOException {
        installation = new Workspace(root, "outils à moi");
        installation
                .run("tar", "xzf", System.getProperty("advise.tarball"), "--strip-components=1")
                .succeeded();
        installation.run("chmod", "-R", "a-w", ".").quiet();
        links = Files.createDirectory(root.resolve("links"));
        for (String name : new String[] {"advise", "advise-cc"}) {
            Files.createSymbolicLink(links.resolve(name), installation.path("bin/" + name));
        }
    }

    @AfterAll
    static void allowRemoval() throws IOException {
        installation.run("chmod", "-R", "u+w", ".").quiet();
    }

    @BeforeEach
    void putOnThePath() {
        work.set("PATH", links + ":" + System.getenv("PATH")).unset("LC_ALL").set("LANG", "C");
    }

    private Result sh(String script) throws IOException {
        return work.run("sh", "-c", script);
    }

    @Test
    void runsAProgramInTheUsersOwnEnvironment() throws IOException {
        work.write("été.c", """
                #include <stdio.h>
                #include <stdlib.h>
                int main(int count, char **words) {
                    for (int i = 1; i < count; i++) printf("<%s>", words[i]);
                    printf("%d %s\\n", !getenv("LC_ALL"), getenv("JAVA_TOOL_OPTIONS"));
                }
                """);
        work.set("JAVA_TOOL_OPTIONS", "-XX:+UseG1GC");
        assertThat(sh("advise run été.c -- 'à b' '' '*' @x").quiet().out())
                .startsWith("<à b><><*><@x>1 -XX:+UseG1GC\n")
                .contains("été.c:4");
        assertThat(sh("advise --version").quiet().out()).matches("advise \\d+\\.\\d+.*\n");
    }

    /** The program signals the process group, as a terminal does, or advise alone, as kill does. */
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"0, SIGINT | 130", "getppid(), SIGTERM | 143"})
    void aStoppedRunIsStillReported(String signal, int status) throws IOException {
        work.write("stop.c", """
                #include <signal.h>
                #include <unistd.h>
                int cells[50];
                int main(void) {
                    for (int i = 0; i < 50; i++) cells[i] = i;
                    kill(%s);
                    sleep(60);
                }
                """.formatted(signal));
        Result result = sh("exec setsid --wait env --default-signal=INT advise run stop.c");
        result.saidOnly(1, "status " + status);
        assertThat(result.out()).contains("stop.c:5");
        assertThat(work.temporaryDirectory()).isEmptyDirectory();
    }

    @Test
    void makeBuildsInParallelAndRebuildsWhenAHeaderChanges() throws IOException {
        Tools.require("make");
        sh("make -j4 CC=advise-cc").quiet();
        assertFullyTraced(work, "./prog");
        assertThat(sh("make -q").status()).isZero();
        Files.setLastModifiedTime(
                work.path("mix.h"), FileTime.from(Instant.now().plusSeconds(5)));
        assertThat(sh("make -q").status()).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "-DCMAKE_C_COMPILER=advise-cc",
                "-DCMAKE_C_COMPILER=gcc -DCMAKE_C_COMPILER_LAUNCHER=advise-cc -DCMAKE_C_LINKER_LAUNCHER=advise-cc"
            })
    void cmakeBuildsWith(String options) throws IOException {
        Tools.require("cmake", "make");
        sh("cmake -B build " + options + " && cmake --build build -j").quiet();
        assertFullyTraced(work, "build/prog");
    }

    @Test
    void aDamagedClassArchiveIsMadeAgain() throws IOException {
        work.set("XDG_CACHE_HOME", work.path("cache").toString());
        sh("advise-cc -c mix.c && chmod u+w cache/advise/*.jsa && truncate -s 3M cache/advise/*.jsa")
                .quiet();
        sh("advise-cc -c mix.c").quiet();
        assertThat(sh("find cache -name '*.jsa' -size +3M").quiet().out()).hasLineCount(1);
    }

    /** JAVA_HOME leads to a java that fails, so what succeeds has started none. */
    @Test
    void commandsWithNothingToTraceStartNoJava() throws IOException {
        work.write("jdk/bin/java", "#!/bin/sh\nexit 9\n").toFile().setExecutable(true);
        work.set("JAVA_HOME", work.path("jdk").toString())
                .set("XDG_CACHE_HOME", work.path("cache").toString());
        work.write("noted.c", "#include \"advise.h\"\n");
        for (String arguments : new String[] {"--version", "-E -DN=1 -I . mix.c", "-S mix.c", "-c mix.s -o mix.o"}) {
            assertThat(sh("advise-cc " + arguments).quiet()).isEqualTo(sh("gcc " + arguments));
        }
        assertThat(sh("advise-cc -M noted.c").quiet().out()).contains("advise.h");
        for (String arguments : new String[] {"-c mix.c -o -E", "mix.o -Xlinker -E", "-c -x c mix.s", "mix.s"}) {
            assertThat(sh("advise-cc " + arguments).status()).as(arguments).isEqualTo(9);
        }
    }

    @Test
    void standsInForCcWithoutCallingItself() throws IOException {
        Files.createSymbolicLink(work.path("gcc"), links.resolve("advise-cc"));
        sh("PATH=$PWD:$PATH; gcc main.c mix.c").quiet();
        assertFullyTraced(work, "./a.out");

        sh("ADVISE_CC=advise-cc advise-cc main.c").saidOnly(1, "is advise itself");
        work.write("wrapper", "#!/bin/sh\nexec advise-cc \"$@\"\n").toFile().setExecutable(true);
        sh("ADVISE_CC=./wrapper advise-cc -c main.c").saidOnly(1, "calls advise again");
    }
}
