package advise.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.SoftAssertions.assertSoftly;

import advise.profile.Profiles;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs small programs through the whole product. Each must behave as its plain build does, and its loops must be as
 * their {@link Expectation}s say. Then the advice is followed: with every directive that needs no edit put in, the
 * program must still print the same.
 */
@Execution(ExecutionMode.CONCURRENT)
class VerdictsTest {
    private static final Path RESOURCES = Path.of("src/test/resources");
    private static final int RANDOM_FUNCTIONS = Integer.getInteger("advise.functions", 200);

    @TempDir
    Path root;

    static List<Path> cases() throws IOException {
        return sources("cases");
    }

    static List<Path> hazards() throws IOException {
        return sources("verdicts");
    }

    static List<Path> overlaps() throws IOException {
        return sources("overlaps");
    }

    static List<Path> oddPrograms() throws IOException {
        return sources("programs");
    }

    @ParameterizedTest
    @MethodSource({"cases", "overlaps"})
    void loopsAndTasksAreAsExpected(Path source) throws IOException {
        check(source);
    }

    @ParameterizedTest
    @MethodSource("hazards")
    void loopsAreAsExpectedAndNeedNoOtherEdits(Path source) throws IOException {
        Map<Integer, JsonNode> loops = check(source);
        List<Expectation> expectations = Expectation.in(Files.readAllLines(source));
        assertSoftly(softly -> expectations.stream()
                .map(Expectation::line)
                .distinct()
                .forEach(line -> softly.assertThat(loops.get(line).path("edits").findValuesAsText("kind"))
                        .as("edits at %s:%d", source.getFileName(), line)
                        .allMatch(kind -> expectations.contains(new Expectation(line, "edit", kind)))));
    }

    @ParameterizedTest
    @MethodSource("oddPrograms")
    void oddProgramsBehaveAsTheirPlainBuildsAndGetAReport(Path source) throws IOException {
        Workspace workspace = new Workspace(root).copy(source);
        workspace.runPlainAndTraced("-O2", "-w", source.getFileName().toString(), "-lm", "-lpthread");
        assertThat(workspace.report().path("functions").findValuesAsText("name"))
                .contains("main");
    }

    @Test
    void adviceOnRandomLoopsKeepsTheirResults() throws IOException {
        long seed = Long.getLong("advise.seed", 1);
        Path source = Files.writeString(root.resolve("random.c"), new RandomLoops(seed).program(RANDOM_FUNCTIONS));
        assertThat(check(source).values())
                .extracting(loop -> loop.path("pragma").asText())
                .anyMatch(pragma -> pragma.contains("reduction"))
                .anyMatch(pragma -> pragma.contains("lastprivate"))
                .anyMatch(pragma -> pragma.contains("linear"));
    }

    /** Returns the loops by their lines. */
    private Map<Integer, JsonNode> check(Path source) throws IOException {
        String name = source.getFileName().toString();
        Workspace workspace = new Workspace(root).copy(source);
        Result plain = workspace.runPlainAndTraced("-w", name, "-lm", "-lpthread");
        Map<Integer, JsonNode> loops = new TreeMap<>();
        JsonNode report = workspace.report();
        report.path("loops").forEach(loop -> loops.put(loop.path("line").asInt(), loop));
        List<String> lines = Files.readAllLines(source, ISO_8859_1);
        assertSoftly(softly -> Expectation.in(lines).forEach(expected -> {
            JsonNode loop = loops.getOrDefault(expected.line(), MissingNode.getInstance());
            softly.assertThat(expected.holdsFor(loop))
                    .as("%s: %s, but found %s", name, expected, loop)
                    .isTrue();
        }));

        new TaskExpectations(report).check(Expectation.all(lines));
        assertThat(StaticGraphs.of(Profiles.load(List.of(workspace.path(".advise"))))
                        .missing())
                .as("dependences that the static graph lacks")
                .isEmpty();

        Files.write(workspace.path(name), withDirectives(lines, loops), ISO_8859_1);
        workspace.run("gcc", "-w", "-fopenmp", name, "-lm", "-o", "parallel").succeeded();
        workspace.set("OMP_NUM_THREADS", "3").set("OMP_WAIT_POLICY", "passive");
        assertThat(workspace.run("./parallel"))
                .as("%s with its directives", name)
                .isEqualTo(plain);
        return loops;
    }

    private static List<String> withDirectives(List<String> lines, Map<Integer, JsonNode> loops) {
        List<String> changed = new ArrayList<>(lines);
        loops.forEach((line, loop) -> {
            if (loop.has("pragma") && loop.path("edits").isEmpty()) {
                changed.set(line - 1, loop.path("pragma").asText() + "\n" + lines.get(line - 1));
            }
        });
        return changed;
    }

    private static List<Path> sources(String folder) throws IOException {
        try (Stream<Path> files = Files.list(RESOURCES.resolve(folder))) {
            return files.sorted().toList();
        }
    }
}
