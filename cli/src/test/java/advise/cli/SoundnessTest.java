package advise.cli;

import static org.assertj.core.api.Assertions.assertThat;

import advise.profile.Profiles;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What is proven on a harmless input must hold on hostile ones. {@code -Dadvise.seed} and {@code -Dadvise.functions} try more. */
class SoundnessTest {
    private static final int HOSTILE_RUNS = 8;

    @TempDir
    Path root;

    @Test
    void noInputContradictsAProofOrTheStaticGraph() throws IOException {
        Workspace workspace = new Workspace(root);
        String source = new RandomAccesses(Long.getLong("advise.seed", 1))
                .program(
                        Files.readString(Path.of("src/test/resources/proofs/random-frame.c")),
                        Integer.getInteger("advise.functions", 120));
        workspace.write("random.c", source);
        workspace.instrument("-w", "random.c", "-o", "prog").succeeded();
        workspace.run("./prog").succeeded();
        Map<String, JsonNode> trained = parallelLoops(workspace.report());
        for (int run = 1; run <= HOSTILE_RUNS; run++) {
            workspace.run("./prog", Integer.toString(run)).succeeded();
        }
        Map<String, JsonNode> tested = parallelLoops(workspace.report());

        List<String> lines = source.lines().toList();
        Map<Boolean, List<JsonNode>> refuted = trained.entrySet().stream()
                .filter(loop -> !tested.containsKey(loop.getKey())
                        || !roles(loop.getValue()).equals(roles(tested.get(loop.getKey()))))
                .map(Map.Entry::getValue)
                .filter(loop -> !mayBeMisjudged(loop))
                .collect(Collectors.partitioningBy(SoundnessTest::isProven));
        assertThat(refuted.get(true))
                .extracting(loop -> String.join(
                        "\n",
                        lines.subList(
                                loop.path("line").asInt() - 1,
                                loop.path("endLine").asInt())))
                .as("proven loops that another input refuted")
                .isEmpty();
        assertThat(refuted.get(false))
                .as("observed loops that another input refuted")
                .hasSizeGreaterThan(trained.size() / 20);
        assertThat(trained.values().stream().filter(SoundnessTest::isProven).count())
                .as("proven loops")
                .isGreaterThan(trained.size() / 5);
        StaticGraphs graphs = StaticGraphs.of(Profiles.load(List.of(workspace.path(".advise"))));
        assertThat(graphs.observed()).isPositive();
        assertThat(graphs.missing()).isEmpty();
    }

    /** A run cannot tell which iteration left a value once the loop has ended again, and assumes the worst. */
    private static boolean mayBeMisjudged(JsonNode loop) {
        return loop.path("instances").asInt() > 1 && roles(loop).contains("lastprivate");
    }

    private static boolean isProven(JsonNode loop) {
        return loop.path("evidence").asText().equals("proven");
    }

    private static Map<String, JsonNode> parallelLoops(JsonNode report) {
        return report.path("loops")
                .valueStream()
                .filter(loop -> loop.path("verdict").asText().matches("doall|reduction"))
                .collect(Collectors.toMap(loop -> loop.path("line") + ":" + loop.path("column"), loop -> loop));
    }

    /** The kinds of roles that take a clause. Further runs may reach the same data by more names. */
    private static Set<String> roles(JsonNode loop) {
        return loop.path("variables").findValuesAsText("role").stream()
                .filter(role -> !role.matches("shared|speculative"))
                .collect(Collectors.toSet());
    }
}
