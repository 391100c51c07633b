package advise.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every sample, traced once on a small input, in every format. */
class SampleReportsTest {
    private static final Map<String, String> SIZES = Map.of(
            "align.c", "60",
            "compress.c", "2",
            "heat.c", "20",
            "kdtree.c", "400",
            "kmeans.c", "400",
            "lu.c", "40",
            "nbody.c", "24",
            "pagerank.c", "300",
            "sudoku.c", "2",
            "wordfreq.c", "4000");

    private static final Map<Workspace, JsonNode> REPORTS = new LinkedHashMap<>();

    @BeforeAll
    static void traceSamples(@TempDir Path root) throws IOException {
        try (Stream<Path> files = Files.list(Path.of("../samples"))) {
            for (Path sample :
                    files.filter(file -> file.toString().endsWith(".c")).toList()) {
                String name = sample.getFileName().toString();
                Workspace work = new Workspace(root, name).copy(sample);
                work.instrument(name, "-lm", "-o", "prog").quiet();
                work.run("./prog", SIZES.getOrDefault(name, "20")).succeeded();
                REPORTS.put(work, work.report());
            }
        }
        assertThat(REPORTS).hasSizeGreaterThanOrEqualTo(SIZES.size());
    }

    @Test
    void jsonFitsTheSchema() {
        REPORTS.values().forEach(ReportSchema::check);
    }

    @Test
    void theSchemaRefusesWrongAndUnknownFields() {
        for (String field : new String[] {"verdict", "undocumented"}) {
            JsonNode report = REPORTS.values().iterator().next().deepCopy();
            ((ObjectNode) report.at("/loops/0")).put(field, "maybe");
            assertThatThrownBy(() -> ReportSchema.check(report)).isInstanceOf(AssertionError.class);
        }
    }

    @Test
    void theTreeAndTheLinesEachAccountForAllTheTime() {
        for (JsonNode report : REPORTS.values()) {
            assertThat(sum(report.path("tree").valueStream(), "share")).isCloseTo(1, within(0.01));
            assertThat(sum(report.findValues("heat").stream().flatMap(JsonNode::valueStream), "exclusiveShare"))
                    .isCloseTo(1, within(0.01));
            report.path("tree").forEach(SampleReportsTest::holdsItsChildren);
        }
    }

    @Test
    void theScalingPassesThroughThePlan() {
        assertThat(REPORTS.values().stream()
                        .filter(report -> !report.at("/plan/changes").isEmpty()))
                .isNotEmpty()
                .allSatisfy(report -> {
                    JsonNode scaling = report.at("/plan/scaling");
                    assertThat(scaling.findValuesAsText("threads"))
                            .containsExactly("1", "2", "4", "8", "16", "32", "64");
                    assertThat(scaling.at("/0/speedup").asDouble()).isEqualTo(1);
                    assertThat(scaling.at("/2/speedup")).isEqualTo(report.at("/plan/speedup"));
                    assertThat(scaling.at("/1/speedup").asDouble()).isBetween(1.0, 2.0);
                });
    }

    @Test
    void textFitsEightyColumnsAndHasNoColourInAFile() throws IOException {
        for (Map.Entry<Workspace, JsonNode> sample : REPORTS.entrySet()) {
            Stream<String> places = sample.getValue()
                    .path("loops")
                    .valueStream()
                    .map(loop -> loop.path("file").asText() + ":" + loop.path("line"));
            String[] explain =
                    Stream.concat(Stream.of("explain", "main"), places).toArray(String[]::new);
            String text = sample.getKey().advise("report").quiet().out()
                    + sample.getKey().advise(explain).quiet().out();
            assertThat(text.lines()).allMatch(line -> line.matches("([ -~]{0,79}[!-~])?"));
        }
    }

    @Test
    void graphvizDrawsEveryGraph() throws IOException {
        Tools.require("dot");
        for (Map.Entry<Workspace, JsonNode> sample : REPORTS.entrySet()) {
            sample.getKey()
                    .advise("report", "--format", "dot", "-o", "units.dot")
                    .quiet();
            String drawing =
                    sample.getKey().run("dot", "-Tsvg", "units.dot").quiet().out();
            int units = sample.getValue().findValues("units").stream()
                    .mapToInt(JsonNode::size)
                    .sum();
            assertThat(drawing.split("class=\"node\"", -1)).hasSize(units + 1).hasSizeGreaterThan(1);
        }
    }

    private static void holdsItsChildren(JsonNode slice) {
        assertThat(sum(slice.path("children").valueStream(), "share"))
                .isLessThanOrEqualTo(slice.path("share").asDouble() + 1e-9);
        slice.path("children").forEach(SampleReportsTest::holdsItsChildren);
    }

    private static double sum(Stream<JsonNode> items, String field) {
        return items.mapToDouble(item -> item.path(field).asDouble()).sum();
    }
}
