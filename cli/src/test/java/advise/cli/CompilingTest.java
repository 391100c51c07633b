package advise.cli;

import static advise.cli.MixProject.assertFullyTraced;
import static advise.cli.MixProject.assertOnlyMainTraced;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** advise instrument takes sources in every way that gcc does, and says what gcc would say. */
class CompilingTest extends ProjectTest {
    @ParameterizedTest
    @ValueSource(strings = {"gcc", "clang"})
    void strictBuildsStayQuietAndGetThePlainDependencyFile(String compiler) throws IOException {
        useCompiler(compiler);
        String[] arguments =
                "-std=c99 -O2 -g3 -Wall -Wextra -Werror -pedantic-errors -I. -D_FORTIFY_SOURCE=2 -MD -MP -c main.c mix.c"
                        .split(" ");
        runCompiler(compiler, arguments).quiet();
        String dependencies = work.read("main.d");
        Files.delete(work.path("main.d"));

        work.instrument(arguments).quiet();
        work.instrument("-Werror", "main.o", "mix.o").quiet();

        assertThat(work.read("main.d")).isEqualTo(dependencies);
        assertFullyTraced(work, "./a.out");
        assertThat(work.temporaryDirectory()).isEmptyDirectory();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--version",
                "-dumpmachine",
                "-E mix.c",
                "-MM main.c",
                "-S mix.c -o -",
                "-fsyntax-only -Wall unused.c",
                "-Wall -c unused.c",
                "-Wall -Werror -c unused.c",
                "-c broken.c",
                "-Wall -c broken.c unused.c mix.c missing.c",
                "-Wall main.c unused.c broken.c mix.c",
                "broken.c",
                "-c missing.c",
                "-c main.c mix.c -o both.o",
                "-c mix.c --no-such-option",
                "-c mix.c -o",
                "-c mix.c -o /dev/null",
                "-Werror -c -x c /dev/null -o empty.o",
                "@missing.rsp"
            })
    void printsAndExitsAsTheRealCompiler(String command) throws IOException {
        work.write("unused.c", "static void never(void) {}\n");
        work.write("broken.c", "int main(void) { return missing; }\n");
        String[] arguments = command.split(" ");
        assertThat(work.instrument(arguments)).isEqualTo(runCompiler("gcc", arguments));
    }

    @Test
    void anErrorInOneFileLeavesTheOthersTraced() throws IOException {
        work.write("broken.c", "int broken = ;\n");
        assertThat(work.instrument("-c", "main.c", "broken.c", "mix.c").status())
                .isEqualTo(1);
        work.instrument("main.o", "mix.o").quiet();
        assertFullyTraced(work, "./a.out");
    }

    @ParameterizedTest
    @CsvSource({"gcc, -x c mix.txt", "gcc, -xc -", "gcc, mix.i", "clang, mix.i", "clang, -x c -"})
    void tracesSourceInAnyForm(String compiler, String source) throws IOException {
        useCompiler(compiler);
        work.write("mix.txt", work.read("mix.c"));
        work.input(work.read("mix.c"));
        work.instrument("-E", "mix.c", "-o", "mix.i").quiet();
        work.instrument(("main.c " + source).split(" ")).quiet();
        assertFullyTraced(work, "./a.out");
    }

    /** At a lower level, glibc would round the cube root another way than gcc does, and a dead call would remain. */
    @Test
    void tracedFunctionsKeepTheUsersLevelOfOptimization() throws IOException {
        work.write("folded.c", """
                #include <math.h>
                #include <stdio.h>
                int calls;
                void missing(void);
                static double root(double x) { calls++; if (x < 0) missing(); return cbrt(x); }
                int main(void) { printf("%a %a\\n", root(2), root(2)); return 0; }
                """);
        assertThat(work.runPlainAndTraced("-O2", "folded.c", "-lm").out())
                .isEqualTo("0x1.428a2f98d728bp+0 0x1.428a2f98d728bp+0\n");
    }

    @Test
    void clangDoesNotExpandMacrosTwice() throws IOException {
        useCompiler("clang");
        work.write("names.c", "#undef unix\nint unix = 3;\nint main(void) { return unix; }\n");
        assertThat(work.runPlainAndTraced("names.c").status()).isEqualTo(3);
    }

    @Test
    void clangTakesDeeplyNestedAccesses() throws IOException {
        useCompiler("clang");
        String nest = "a[".repeat(100) + "0" + "]".repeat(100);
        work.write("nest.c", "int a[] = {1, 2, 0};\nint main(void) { return " + nest + "; }\n");
        assertThat(work.runPlainAndTraced("nest.c").status()).isEqualTo(1);
    }

    @Test
    void readsNestedAndVeryLongResponseFiles() throws IOException {
        work.write("say.c", "#include <stdio.h>\nint main(void) { puts(TEXT); }\n");
        work.write("inner.rsp", "'-DTEXT=\"déjà $vu\"'\r\n" + ("-L" + "x".repeat(200) + " ").repeat(550));
        work.write("outer.rsp", "@inner.rsp \"say.c\"\n");
        assertThat(work.runPlainAndTraced("@outer.rsp").out()).isEqualTo("déjà $vu\n");
    }

    @Test
    void excludedFilesStayUntraced() throws IOException {
        work.instrument("--exclude", "mi?.c", "main.c", "mix.c").quiet();
        assertOnlyMainTraced(work, "./a.out");
    }

    @Test
    void assemblerStaysUntraced() throws IOException {
        work.instrument("-S", "mix.c").quiet();
        work.instrument("main.c", "mix.s").quiet();
        assertOnlyMainTraced(work, "./a.out");
    }

    @Test
    void cxxStaysUntracedAndItsDriverLinksTheRuntime() throws IOException {
        Tools.require("g++");
        work.write("wrap.c", "extern \"C\" {\n#include \"mix.c\"\n}\n");
        work.instrument("-c", "main.c").quiet();
        work.instrument("g++", "main.o", "wrap.c").quiet();
        assertOnlyMainTraced(work, "./a.out");
    }

    @Test
    void otherTargetsAreCompiledUntracedWithOneWarning() throws IOException {
        assumeTrue(work.run("gcc", "-m32", "-c", "mix.c", "-o", "plain.o").status() == 0, "gcc has no -m32");
        work.instrument("-m32", "-c", "mix.c").saidOnly(0, "64-bit Linux");
        assertThat(work.path("mix.o")).hasSameBinaryContentAs(work.path("plain.o"));
    }

    @Test
    void packedStructuresAreKeptFromTheRuntime() throws IOException {
        work.instrument("-fpack-struct", "-c", "mix.c").saidOnly(0, "untraced: -fpack-struct");
    }

    @Test
    void aFileThatCannotBeTracedIsCompiledPlainWithOneWarning() throws IOException {
        writeFussyCompiler("echo 'error: not today' >&2; exit 1");
        work.instrument("./fussy", "-c", "mix.c").saidOnly(0, "mix.c is compiled untraced: error: not today");
        work.instrument("main.c", "mix.o").quiet();
        assertOnlyMainTraced(work, "./a.out");
    }

    @Test
    void anInterruptedCompilationLeavesNoUntracedObject() throws IOException {
        writeFussyCompiler("kill $$");
        work.instrument("./fussy", "-c", "mix.c").saidOnly(1, "interrupted");
        assertThat(work.path("mix.o")).doesNotExist();
    }

    @Test
    void ofTwoSourcesWithOneNameTheLaterOneStays() throws IOException {
        work.write("old/mix.c", "int unrelated;\n");
        work.instrument("-c", "old/mix.c", "main.c", "mix.c").quiet();
        work.instrument("main.o", "mix.o").quiet();
        assertFullyTraced(work, "./a.out");
    }

    /** gcc, but for what it does when it gets traced code. */
    private void writeFussyCompiler(String reaction) throws IOException {
        work.write("fussy", "#!/bin/sh\ncase \"$*\" in *cpp-output*) " + reaction + ";; esac\nexec gcc \"$@\"\n")
                .toFile()
                .setExecutable(true);
    }

    private Result runCompiler(String compiler, String... arguments) throws IOException {
        return work.run(Stream.concat(Stream.of(compiler), Stream.of(arguments)).toArray(String[]::new));
    }
}
