package advise.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Every group of tasks is written, builds without a new warning, and gives the serial output. One that is left alone
 * has a comment {@code // left alone: REASON} on the line of its first member.
 */
class TaskCodeTest {
    private static final Path RESOURCES = Path.of("src/test/resources");
    private static final Pattern EXPECTED = Pattern.compile("// left alone: (.*)");

    @TempDir
    Path root;

    @ParameterizedTest
    @ValueSource(strings = {"tasks/recursions.c", "tasks/sections.c", "overlaps/task-forms.c"})
    void everyGroupGivesTheSerialOutput(String source) throws IOException {
        Tools.require("clang");
        Path path = RESOURCES.resolve(source);
        var program = Parallelized.trained(
                new Workspace(root).copy(path), path.getFileName().toString());
        List<String> versions = new ArrayList<>();
        Map<Integer, String> leftAlone = program.rewrite(program.taskGroups(), versions, "--trust-profile");
        program.assertSame(
                versions, List.of("gcc -fopenmp", "clang -fopenmp"), List.of(List.of()), "-Wshadow", "-pedantic");

        Map<Integer, String> expected = expectedReasons(Files.readAllLines(path));
        assertThat(leftAlone.keySet()).as("%s", leftAlone).isEqualTo(expected.keySet());
        expected.forEach((line, reason) -> assertThat(leftAlone.get(line)).contains(reason));
    }

    @Test
    void aProvenRecursionIsWrittenByDefault() throws IOException {
        Workspace workspace = new Workspace(root).copy(RESOURCES.resolve("cases/recursive-fibonacci.c"));
        Parallelized.trained(workspace, "recursive-fibonacci.c");
        assertThat(workspace.advise("parallelize").succeeded().out())
                .contains("+static long fib_serial(")
                .doesNotContain("fib_memo_");
    }

    @Test
    void aBuildCannotChangeAMacroThatTheProofRestsOn() throws IOException {
        Workspace workspace = new Workspace(root);
        workspace.write("p.c", """
                #ifndef COUNT
                #define COUNT 0
                #endif
                static long calls;
                static void count(void) { if (COUNT) calls++; }
                static long churn(long x) { for (int i = 0; i < 50000; i++) { x = x * 3 % 1001; count(); } return x; }
                int main(void) {
                    long one = churn(1);
                    long other = churn(2);
                    return one + other + calls == 0;
                }
                """);
        Parallelized.trained(workspace, "p.c");
        workspace.advise("parallelize", "p.c:8", "-o", "out").succeeded();
        workspace.run("gcc", "-fopenmp", "-c", "out/p.c").quiet();
        assertThat(workspace
                        .run("gcc", "-fopenmp", "-DCOUNT=1", "-c", "out/p.c")
                        .err())
                .contains("was proved for this value");
    }

    @Test
    void anObservedGroupIsWrittenOnlyOnTrust() throws IOException {
        Workspace workspace = new Workspace(root).copy(RESOURCES.resolve("tasks/shared.c"));
        Parallelized.trained(workspace, "shared.c");
        Result cautious = workspace.advise("parallelize").succeeded();
        assertThat(cautious.out()).isEmpty();
        assertThat(cautious.err()).contains("Left alone: shared.c", "in visit", "only as observed", "--trust-profile");
        assertThat(workspace
                        .advise("parallelize", "--trust-profile")
                        .succeeded()
                        .out())
                .contains("+static void visit_serial(", "#pragma omp task");
    }

    @Test
    void aStrictBuildOfAFileWithCarriageReturnsStaysClean() throws IOException {
        Workspace workspace = new Workspace(root);
        workspace.write(
                "deep.c", Files.readString(RESOURCES.resolve("tasks/deep.c")).replace("\n", "\r\n"));
        List<String> strict = List.of("-ansi", "-pedantic", "-Wall", "-Wextra", "-Wredundant-decls", "-Werror");
        workspace.instrument(words(strict, List.of("deep.c", "-o", "traced"))).succeeded();
        workspace.run("./traced", "50").succeeded();
        workspace.advise("parallelize", "--trust-profile", "-o", "out").succeeded();
        assertThat(workspace.read("out/deep.c")).contains("omp task").doesNotContainPattern("[^\r]\n");
        workspace
                .run(words(List.of("gcc", "out/deep.c", "-o", "serial"), strict))
                .succeeded();
        workspace
                .run(words(List.of("gcc", "-fopenmp", "out/deep.c", "-o", "parallel"), strict))
                .succeeded();

        // Without a limit, the C library would give a thread 2 MB.
        String deep = "ulimit -s unlimited 2>/dev/null; OMP_NUM_THREADS=2 exec \"$0\" 5000";
        assertThat(workspace.run("sh", "-c", deep, "./parallel"))
                .isEqualTo(workspace.run("sh", "-c", deep, "./serial").succeeded());
    }

    private static Map<Integer, String> expectedReasons(List<String> lines) {
        Map<Integer, String> reasons = new TreeMap<>();
        for (int i = 0; i < lines.size(); i++) {
            Matcher comment = EXPECTED.matcher(lines.get(i));
            if (comment.find()) {
                reasons.put(i + 1, comment.group(1));
            }
        }
        return reasons;
    }

    private static String[] words(List<String> first, List<String> rest) {
        List<String> words = new ArrayList<>(first);
        words.addAll(rest);
        return words.toArray(String[]::new);
    }
}
