package advise.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** The way from suggestions to a program whose annotations are checked. */
@Execution(ExecutionMode.CONCURRENT)
class AnnotateTest {
    private static final Path SOURCES = Path.of("src/test/resources/annotations");
    private static final String[] STRICT = {"-std=c89", "-pedantic-errors", "-Wall", "-Wextra", "suggested.c"};

    @TempDir
    Path root;

    @Test
    void suggestionsAreWrittenHoldAndAreNotMadeAgain() throws IOException {
        Workspace workspace = new Workspace(root).copy(SOURCES.resolve("suggested.c"));
        String original = workspace.read("suggested.c");
        Result before = workspace.runPlainAndTraced(STRICT);
        Expectation.assertAll(original.lines().toList(), workspace.report().path("loops"));

        Result unnamed = workspace.advise("annotate").succeeded();
        assertThat(unnamed.out())
                .contains("ADVISE_KILL(g->cells);")
                .doesNotContain("ADVISE_SCRATCH(g)", ") ADVISE_COMMUTATIVE");
        assertThat(unnamed.err())
                .contains("you vouch", "no value that is in bare", "--scratch 'g'", "--commutative note");
        workspace.advise("annotate", "--scratch", "nothing").saidOnly(1, "no workspace 'nothing'");

        apply(workspace, workspace.advise("annotate", "--scratch", "g", "--commutative", "note"));
        assertThat(workspace.read("suggested.c"))
                .contains(
                        "#include <stdlib.h>\n#include \"advise.h\"\n",
                        "i++) { /* // expect: doall kill(bare) */\n        ADVISE_KILL(bare);\n        out[i] = both(bare, size[i]); /* stays here */\n    }\n",
                        "total += hop(refilled, n);\n        ADVISE_KILL(refilled);\n    }\n",
                        "static int inner[ROOM];\n    ADVISE_KILL(inner);\n",
                        "static struct grid *grid_new(void) ADVISE_CONSTRUCTOR(grid_free);",
                        "static void note(int value) ADVISE_COMMUTATIVE\n");
        workspace.advise("annotate").saidOnly(1, "suggested.c has changed");

        assertThat(workspace.runPlainAndTraced(STRICT)).isEqualTo(before);
        assertThat(workspace.advise("check").succeeded().out())
                .doesNotContain("error", "warning")
                .contains("held");
        JsonNode loops = workspace.report().path("loops");
        assertThat(loops.valueStream()
                        .filter(loop -> loop.path("reliances").toString().matches("(?i).*(scratch|commutative).*")))
                .extracting(loop -> loop.path("verdict").asText())
                .containsExactly("doall", "doall");
        assertThat(workspace
                        .advise("annotate", "--scratch", "g", "--commutative", "note")
                        .succeeded()
                        .out())
                .isEmpty();
    }

    @Test
    void filesKeepTheirBytesAndLinesThatNeverRanAreNamed() throws IOException {
        Workspace workspace = new Workspace(root);
        String source = Files.readString(Path.of("src/test/resources/cases/kill-block-compressor.c"))
                .replace(
                        "    unsigned code = 0;\n",
                        "    unsigned code = 0; /* caf\u00e9 */\n    if (number < 0)\n        code = 1;\n")
                .replace("    ", "\t")
                .replace("\n", "\r\n")
                .stripTrailing();
        Files.writeString(workspace.path("my file.c"), source, ISO_8859_1);
        Result before = workspace.runPlainAndTraced("my file.c");

        assertThat(workspace.advise("annotate", "-o", "out").succeeded().err())
                .contains("No run covered my file.c:31.");
        assertThat(Files.readString(workspace.path("out/my file.c"), ISO_8859_1))
                .isEqualTo(source.replace("<stdlib.h>\r\n", "<stdlib.h>\r\n#include \"advise.h\"\r\n")
                        .replace("\t\tload_block", "\t\tADVISE_KILL(block);\r\n\t\tload_block")
                        .replace("\t\tsort_block", "\t\tADVISE_KILL(order);\r\n\t\tsort_block"));
        workspace.run("gcc", "out/my file.c", "-o", "annotated").quiet();
        assertThat(workspace.run("./annotated")).isEqualTo(before);
    }

    @Test
    void aContractIsSuggestedButNotWritten() throws IOException {
        Workspace workspace =
                new Workspace(root).copy(SOURCES.resolve("library.c")).copy(SOURCES.resolve("library.h"));
        workspace.write("main.c", """
                double bare(double), out[9];
                int main(void) {
                    for (int i = 0; i < 9; i++)
                        out[i] = bare(i);
                }
                """);
        workspace.instrument("--exclude", "library.c", "main.c", "library.c").quiet();
        workspace.run("./a.out").succeeded();

        Result result = workspace.advise("annotate").succeeded();
        assertThat(result.out()).isEmpty();
        assertThat(result.err()).contains("main.c:4: ADVISE_STATELESS on bare", "by hand");
    }

    private static void apply(Workspace workspace, Result diff) throws IOException {
        Tools.require("git");
        workspace.write("annotations.diff", diff.succeeded().out());
        workspace.run("git", "apply", "annotations.diff").succeeded();
    }
}
