package advise.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Every group of tasks is written, builds without a new warning, and gives the serial output. One that is left alone
 * has a comment {@code // left alone: REASON} on the line of its first member.
 */
class TaskCodeTest {
    private static final Path RESOURCES = Path.of("src/test/resources");
    private static final Pattern LEFT_ALONE = Pattern.compile("Left alone: \\S+:(\\d+) .*\n +Reason: (.*)");
    private static final Pattern EXPECTED = Pattern.compile("// left alone: (.*)");
    private static final List<String> WARNINGS = List.of("-O1", "-Wall", "-Wextra", "-Wshadow", "-pedantic");

    @TempDir
    Path root;

    @ParameterizedTest
    @CsvSource({
        "tasks/recursions.c,",
        "tasks/sections.c,",
        "overlaps/task-forms.c,",
        "cases/independent-sections.c,",
        "cases/recursive-fibonacci.c,",
        "cases/recursive-merge-sort.c,",
        "cases/recursive-tree-walks.c,",
        "../../../../samples/kdtree.c,400",
        "../../../../samples/sudoku.c,3"
    })
    void everyGroupGivesTheSerialOutput(String source, String argument) throws IOException {
        Tools.require("clang");
        Path path = RESOURCES.resolve(source);
        String name = path.getFileName().toString();
        List<String> arguments = Stream.ofNullable(argument).toList();
        Workspace workspace = new Workspace(root).copy(path).set("OMP_WAIT_POLICY", "passive");
        workspace.instrument(name, "-lm", "-o", "traced").succeeded();
        Result serial = workspace.run(words(List.of("./traced"), arguments));

        List<Integer> waiting = firstLines(workspace.report());
        assertThat(waiting).isNotEmpty();
        Map<Integer, String> leftAlone = new TreeMap<>();
        while (!waiting.isEmpty()) {
            Map<Integer, String> reasons = parallelize(workspace, name, waiting);
            check(workspace, name, arguments, serial);
            List<Integer> crowded = reasons.keySet().stream()
                    .filter(line -> reasons.get(line).matches("it (shares code|cannot be written beside).*"))
                    .toList();
            assertThat(crowded).hasSizeLessThan(waiting.size());
            crowded.forEach(reasons::remove);
            leftAlone.putAll(reasons);
            waiting = crowded;
        }
        Map<Integer, String> expected = expectedReasons(Files.readAllLines(path));
        assertThat(leftAlone.keySet()).as("%s", leftAlone).isEqualTo(expected.keySet());
        expected.forEach((line, reason) -> assertThat(leftAlone.get(line)).contains(reason));
    }

    @Test
    void anObservedGroupIsWrittenOnlyOnTrust() throws IOException {
        Workspace workspace = traced("shared.c");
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

    private Workspace traced(String name) throws IOException {
        Workspace workspace =
                new Workspace(root).copy(RESOURCES.resolve("tasks").resolve(name));
        workspace.instrument(name, "-o", "traced").succeeded();
        workspace.run("./traced").succeeded();
        return workspace;
    }

    private static List<Integer> firstLines(JsonNode report) {
        return report.path("tasks")
                .valueStream()
                .map(group -> group.path("members").path(0).path("line").asInt())
                .distinct()
                .toList();
    }

    private static Map<Integer, String> parallelize(Workspace workspace, String name, List<Integer> lines)
            throws IOException {
        Result result = workspace.advise(words(
                List.of("parallelize", "--trust-profile", "--reassociate", "-o", "out"),
                lines.stream().map(line -> name + ":" + line).toList()));
        assertThat(result.err()).containsPattern("(Parallel|Left alone): ");
        Map<Integer, String> reasons = new TreeMap<>();
        LEFT_ALONE
                .matcher(result.err())
                .results()
                .forEach(left -> reasons.put(Integer.valueOf(left.group(1)), left.group(2)));
        return reasons;
    }

    private static void check(Workspace workspace, String name, List<String> arguments, Result serial)
            throws IOException {
        for (String compiler : List.of("gcc", "clang")) {
            Result build = workspace.run(
                    words(List.of(compiler, "-fopenmp", "out/" + name, "-lm", "-o", "parallel"), WARNINGS));
            if (!build.succeeded().err().isEmpty()) {
                Result plain = workspace.run(words(List.of(compiler, name, "-lm", "-o", "plain"), WARNINGS));
                assertThat(warnings(build)).as(build.err()).isSubsetOf(warnings(plain));
            }
            for (String threads : List.of("1", "2", "4")) {
                assertThat(workspace.set("OMP_NUM_THREADS", threads).run(words(List.of("./parallel"), arguments)))
                        .as("%s from %s on %s threads", name, compiler, threads)
                        .isEqualTo(serial);
            }
        }
    }

    private static List<String> warnings(Result build) {
        return build.err()
                .lines()
                .filter(line -> line.contains("warning: "))
                .map(line -> line.replaceFirst(".*?warning: ", ""))
                .toList();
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
