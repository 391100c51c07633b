package advise.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A profile of each released format opens whole. The stored files are never made anew. */
class StoredProfileTest {
    @Test
    void formatTwoOpens(@TempDir Path root) throws IOException {
        JsonNode report = new Workspace(root)
                .report(Path.of("src/test/resources/stored/format-2")
                        .toAbsolutePath()
                        .toString());

        List<String> loops = new ArrayList<>();
        for (JsonNode loop : report.get("loops")) {
            loops.add(loop.get("line") + " " + loop.get("verdict").asText() + " " + loop.get("iterations"));
        }
        assertThat(loops)
                .containsExactlyInAnyOrder(
                        "16 undecided 40",
                        "17 doall 320",
                        "19 doall 320",
                        "22 reduction 40",
                        "24 sequential 94",
                        "26 undecided 4",
                        "28 not-run 0");
        assertThat(report.get("runs")).hasSize(2);
        assertThat(report.at("/runs/1/partial").asText()).contains("SIGABRT");
        assertThat(report.findValues("distance")).extracting(JsonNode::asInt).contains(3);
    }
}
