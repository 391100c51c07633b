package advise.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.SoftAssertions.assertSoftly;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.objectweb.asm.ClassReader;

/** Runs Java programs through the whole product. All cases share one JVM, since each start costs a second. */
class JavaTest {
    private static final Path RESOURCES = Path.of("src/test/resources/java").toAbsolutePath();
    private static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();

    private static Workspace cases;
    private static JsonNode report;

    @TempDir
    Path root;

    @BeforeAll
    static void runAllCases(@TempDir Path folder) throws IOException {
        cases = new Workspace(folder).copy(RESOURCES.resolve("cases"));
        Path all = cases.write(
                "All.java",
                sources().stream()
                        .map(source -> source.getFileName().toString().replace(".java", ".main(args);"))
                        .collect(Collectors.joining(
                                "\n",
                                "class All { public static void main(String[] args) throws Exception {\n",
                                "}}")));
        compile(cases, "-g", "-sourcepath", cases.path("").toString(), all.toString());
        assertThat(cases.advise("java", "-cp", "classes", "All"))
                .isEqualTo(cases.run(JAVA, "-cp", "classes", "All").quiet());
        report = cases.report();
    }

    static List<Path> sources() throws IOException {
        try (Stream<Path> files = Files.list(RESOURCES.resolve("cases"))) {
            return files.sorted().toList();
        }
    }

    @ParameterizedTest
    @MethodSource("sources")
    void loopsAndTasksAreAsExpected(Path source) throws IOException {
        check(source, source.getFileName().toString(), report);
    }

    @Test
    void nothingIsProvenAndNoAdviceIsForC() throws IOException {
        assertThat(report.findValuesAsText("evidence")).containsOnly("observed");
        assertThat(report.findValuesAsText("stream"))
                .contains(
                        "IntStream.range(0, count).parallel().forEach(k -> { ... });",
                        "sum += IntStream.range(0, count).parallel().mapToDouble(k -> ...).sum();");
        assertThat(cases.advise("report").quiet().out())
                .contains("ThreadLocal", "fork/join")
                .doesNotContain("pragma", "OpenMP", "advise-cc", "without -g");
        assertThat(cases.advise("explain", "Scratch.java:16").quiet().out()).contains("for (int i = 0; i < out.length");
    }

    @Test
    void rewritingIsForC() throws IOException {
        cases.advise("parallelize").saidOnly(1, "C only");
        cases.advise("annotate").saidOnly(1, "C only");
        cases.advise("verify").saidOnly(1, "C only");
    }

    @Test
    void whatIsNeitherTracedNorModelledIsUndecided() throws IOException {
        Workspace workspace = new Workspace(root, "with space");
        Path limits = RESOURCES.resolve("limits");
        Path source = limits.resolve("app/Unknowns.java");
        compile(workspace, "-g", "-sourcepath", limits.toString(), source.toString());
        String options = workspace
                .advise("java", "--agent", "--packages", "app", "--sources=" + limits)
                .quiet()
                .out();
        Result plain = workspace.run(JAVA, "-cp", "classes", "app.Unknowns");

        assertThat(workspace.run(JAVA, "@" + workspace.write("options", options), "-cp", "classes", "app.Unknowns"))
                .isEqualTo(plain);
        assertThat(plain.status()).isEqualTo(3);
        JsonNode found = workspace.report();
        assertThat(found.path("runs").findValues("partial")).isEmpty();
        check(source, "Unknowns.java", found);
    }

    @Test
    void oddCodeBehavesAsItDoesPlainAndGetsAReportWithoutDebugInformation() throws IOException, URISyntaxException {
        Workspace workspace = new Workspace(root);
        Path asm = Path.of(ClassReader.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        compile(
                workspace,
                "-g:none",
                "-cp",
                asm.toString(),
                RESOURCES.resolve("Oddities.java").toString());
        Result plain = workspace.run(JAVA, "-cp", "classes:" + asm, "Oddities").quiet();

        assertThat(workspace.advise("java", "-Xss1m", "-cp", "classes:" + asm, "Oddities"))
                .isEqualTo(plain);
        assertThat(plain.out()).contains("true true");
        assertThat(workspace.advise("report").quiet().out())
                .contains("Compiled without -g: Oddities", "Oddities.class:", "ClassReader.java:");
    }

    @Test
    void aHaltedRunIsPartialAndKeepsWhatItSaw() throws IOException {
        Workspace workspace = new Workspace(root);
        Path source = workspace.write("Halt.java", """
                class Halt {
                    public static void main(String[] args) {
                        int[] a = new int[100_000];
                        for (int i = 1; i < a.length; i++) { // expect: raw(a)
                            a[i] = a[i - 1] * 3 + i;
                        }
                        Runtime.getRuntime().halt(4);
                    }
                }
                """);
        compile(workspace, "-g", source.toString());

        assertThat(workspace.advise("java", "-cp", "classes", "Halt")).isEqualTo(new Result(4, "", ""));
        JsonNode found = workspace.report();
        assertThat(found.path("runs").findValuesAsText("partial")).containsExactly("the JVM was halted");
        check(source, "Halt.java", found);
    }

    @Test
    void wrongUsageGetsOneLine() throws IOException {
        cases.advise("java").saidOnly(2, "name the program");
        cases.advise("java", "--packages", "com/example", "Main").saidOnly(2, "not the name of a package");
        cases.advise("java", "--sources", "missing", "Main").saidOnly(1, "No such file");
    }

    private static void compile(Workspace workspace, String... arguments) {
        String[] words = Stream.concat(
                        Stream.of("-proc:none", "-d", workspace.path("classes").toString()), Stream.of(arguments))
                .toArray(String[]::new);
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, words))
                .isZero();
    }

    private static void check(Path source, String name, JsonNode whole) throws IOException {
        ObjectNode own = new ObjectMapper().createObjectNode();
        for (String field : List.of("loops", "tasks", "blockedTasks")) {
            whole.path(field)
                    .valueStream()
                    .filter(item -> Path.of(item.findValue("file").asText()).endsWith(name))
                    .forEach(own.withArray(field)::add);
        }
        List<String> lines = Files.readAllLines(source);
        assertSoftly(softly -> Expectation.in(lines).forEach(expected -> {
            JsonNode loop = own.path("loops")
                    .valueStream()
                    .filter(item -> item.path("line").asInt() == expected.line())
                    .findFirst()
                    .orElse(MissingNode.getInstance());
            softly.assertThat(expected.holdsFor(loop))
                    .as("%s: %s, but found %s", name, expected, loop)
                    .isTrue();
        }));
        new TaskExpectations(own).check(Expectation.all(lines));
    }
}
