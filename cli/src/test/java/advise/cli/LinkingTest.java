package advise.cli;

import static advise.cli.MixProject.assertFullyTraced;
import static advise.cli.MixProject.runAndReport;
import static advise.cli.MixProject.verdicts;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** However a program is put together, it has exactly one runtime. */
class LinkingTest extends ProjectTest {
    @ParameterizedTest
    @ValueSource(strings = {"-static", "-no-pie", "-flto", "-fvisibility=hidden", "-Wl,--gc-sections,-s"})
    void programsLinkWith(String option) throws IOException {
        work.instrument("-O2", option, "main.c", "mix.c").quiet();
        assertFullyTraced(work, "./a.out");
    }

    @Test
    void anInlineFunctionNeedsNoExternalDefinition() throws IOException {
        work.write("inline.c", """
                inline int sum(int *x) { int s = 0; for (int i = 0; i < 3; i++) s += x[i]; return s; }
                int a[9] = {1, 2};
                int main(int c, char **v) { int s = 0; for (int i = 0; i < 5; i++) s += sum(a + i) + sum(a + c); return s; }
                """);
        assertThat(work.runPlainAndTraced("-O2", "inline.c").status()).isEqualTo(15);
    }

    @Test
    void partialLinksGetNoRuntime() throws IOException {
        work.instrument("-r", "-nostdlib", "main.c", "-o", "one.o").quiet();
        work.instrument("-r", "mix.c", "-o", "two.o").quiet();
        work.instrument("one.o", "two.o").quiet();
        assertFullyTraced(work, "./a.out");
    }

    @ParameterizedTest
    @ValueSource(strings = {"-nostdlib", "-nostartfiles"})
    void programsWithoutLibcAreBuiltUntraced(String option) throws IOException {
        work.write("bare.c", "void _start(void) { for (;;) {} }\n");
        work.instrument(option, "bare.c", "-o", "bare").saidOnly(0, "needs the C library");
        assertThat(work.path("bare")).isExecutable();
    }

    @ParameterizedTest
    @ValueSource(strings = {"gcc", "clang"})
    void aSharedLibraryUsesTheProgramsRuntime(String compiler) throws IOException {
        useCompiler(compiler);
        buildLibrary();
        work.instrument("main.c", "-L.", "-lmix", "-Wl,-rpath,$ORIGIN").quiet();
        assertFullyTraced(work, "./a.out");
    }

    @Test
    void aLoadedLibraryUsesTheProgramsRuntime() throws IOException {
        buildLibrary();
        work.instrument("main.c", "plugin.c", "-ldl").quiet();
        assertThat(runAndReport(work, "./a.out").findValuesAsText("variable")).contains("state");
    }

    @ParameterizedTest
    @ValueSource(strings = {"./libmix.so", "plugin.c"})
    void aTracedLibraryWorksUnderAnUntracedProgram(String way) throws IOException {
        buildLibrary();
        work.run("gcc", "main.c", way, "-ldl").quiet();
        assertThat(verdicts(runAndReport(work, "./a.out"), "fill")).containsExactly("doall");
    }

    /** With the options that would cut a library off from a shared runtime. */
    private void buildLibrary() throws IOException {
        work.write("mix.map", "{ global: fill; mix; local: *; };\n");
        work.instrument(
                        "-shared",
                        "-fPIC",
                        "mix.c",
                        "-Wl,--version-script=mix.map,-Bsymbolic,-z,defs",
                        "-o",
                        "libmix.so")
                .quiet();
    }
}
