package advise.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** The two-file project in src/test/resources/project, and what every way of building it must find. */
final class MixProject {
    static final String OUTPUT = "3544394380\n";

    private MixProject() {}

    /** In a directory whose name has tripped up other tools. */
    static Workspace in(Path root) throws IOException {
        return new Workspace(root, "mon répertoire").copy(Path.of("src/test/resources/project"));
    }

    static void assertFullyTraced(Workspace work, String program) throws IOException {
        JsonNode report = runAndReport(work, program);
        assertThat(verdicts(report, "fill")).containsExactly("doall");
        assertThat(loops(report, "main"))
                .singleElement()
                .satisfies(loop -> assertThat(loop.get("blockers").findValuesAsText("variable"))
                        .contains("state"));
    }

    static void assertOnlyMainTraced(Workspace work, String program) throws IOException {
        JsonNode report = runAndReport(work, program);
        assertThat(verdicts(report, "fill")).isEmpty();
        assertThat(verdicts(report, "main")).containsExactly("undecided");
    }

    static JsonNode runAndReport(Workspace work, String program) throws IOException {
        assertThat(work.run(program).quiet().out()).isEqualTo(OUTPUT);
        return work.report();
    }

    static List<String> verdicts(JsonNode report, String function) {
        return loops(report, function).stream()
                .map(loop -> loop.get("verdict").asText())
                .toList();
    }

    private static List<JsonNode> loops(JsonNode report, String function) {
        return report.get("loops")
                .valueStream()
                .filter(loop -> loop.get("function").asText().equals(function))
                .toList();
    }
}
