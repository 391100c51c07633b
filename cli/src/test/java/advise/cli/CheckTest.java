package advise.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Annotated programs through the whole product. Their loops must be as their {@link Expectation}s say, and
 * {@code advise check} must speak of exactly the lines with a {@code // check:} comment, with those severities.
 */
@Execution(ExecutionMode.CONCURRENT)
class CheckTest {
    private static final Path SOURCES = Path.of("src/test/resources/annotations");
    private static final String HEADER = "../instrumenter/src/main/resources/advise/toolchain/advise.h";

    @TempDir
    Path root;

    @ParameterizedTest
    @CsvSource({"true.c, 0", "contracts.c, 0", "false.c, 1"})
    void loopsAndChecksAreAsMarked(String name, int status) throws IOException {
        Workspace workspace = new Workspace(root).copy(SOURCES).copy(Path.of(HEADER));
        workspace.run("gcc", "-c", "library.c").succeeded();
        workspace.runPlainAndTraced("-O1", "-I.", name, "library.o");

        assertChecked(workspace, name, status);
        Expectation.assertAll(
                Files.readAllLines(workspace.path(name)), workspace.report().path("loops"));
    }

    @Test
    void misplacedAnnotationsAreNamedWhenCompiledAndWhenChecked() throws IOException {
        Workspace workspace = new Workspace(root).copy(SOURCES.resolve("misplaced.c"));

        assertThat(workspace.instrument("misplaced.c").succeeded().err())
                .contains(
                        "misplaced.c:16:5: ADVISE_KILL needs an array or a pointer to data; for a variable x, write &x")
                .contains("misplaced.c:7:26: ADVISE_RETALIAS needs the number of a pointer parameter");
        workspace.run("./a.out").succeeded();
        assertChecked(workspace, "misplaced.c", 1);
    }

    @Test
    void untracedCodeMayHaveRewrittenKilledData() throws IOException {
        Workspace workspace = new Workspace(root).copy(SOURCES).copy(Path.of(HEADER));
        workspace.write("doubt.c", """
                #include "advise.h"
                void fill(double *, int, double);
                static double cells[4];
                int main(void) {
                    ADVISE_KILL(cells); // check: warning
                    fill(cells, 4, 0);
                    return cells[0] > 0; // check: note
                }
                """);
        workspace.run("gcc", "-c", "library.c").succeeded();
        workspace.runPlainAndTraced("doubt.c", "library.o");

        assertChecked(workspace, "doubt.c", 0);
    }

    @Test
    void theHeaderIsFoundWhenOnlyPreprocessingAndIsEmptyInEveryDialect() throws IOException {
        Workspace workspace = new Workspace(root).copy(SOURCES.resolve("library.h"));
        workspace.write(
                "use.c", "#include \"library.h\"\nvoid f(int *p) { ADVISE_KILL(p); ADVISE_SCRATCH(p); *p = 0; }\n");

        assertThat(workspace.instrument("-E", "use.c").quiet().out()).doesNotContain("ADVISE_", "__attribute__");
        assertThat(workspace.instrument("-M", "use.c").quiet().out()).contains("advise.h");
        for (String dialect : List.of("-std=c89", "-std=c2x")) {
            workspace
                    .instrument(dialect, "-pedantic-errors", "-Wall", "-Wextra", "-c", "use.c")
                    .quiet();
        }
    }

    private static void assertChecked(Workspace workspace, String name, int status) throws IOException {
        Result result = workspace.advise("check");
        List<String> lines = Files.readAllLines(workspace.path(name));
        List<String> marked = IntStream.range(0, lines.size())
                .boxed()
                .flatMap(line -> Stream.of(lines.get(line).split("// check: "))
                        .skip(1)
                        .flatMap(words -> Stream.of(words.split(" ")))
                        .map(word -> (line + 1) + " " + word))
                .toList();
        Stream<String> said = Pattern.compile("(?m)^" + name + ":(\\d+):\\d+: (\\w+): ")
                .matcher(result.out())
                .results()
                .map(found -> found.group(1) + " " + found.group(2));

        assertThat(said.distinct()).as(result.out()).containsExactlyInAnyOrderElementsOf(marked);
        assertThat(result.status()).as(result.out() + result.err()).isEqualTo(status);
    }
}
