package advise.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the {@code sh} blocks of a page with the packaged product, and finds its {@code text} blocks in the output. */
class ManualIT {
    @ParameterizedTest
    @ValueSource(strings = {"README.md", "docs/tutorial.md"})
    void theCommandsWorkAndPrintWhatThePageShows(String page, @TempDir Path root) throws IOException {
        Tools.require("git");
        String text = Files.readString(Path.of("..", page));
        Path programs = Path.of("target/dist/bin").toAbsolutePath();
        var workspace = new Workspace(root).set("PATH", programs + ":" + System.getenv("PATH"));
        workspace
                .run("cp", "-r", Path.of("../samples").toAbsolutePath().toString(), ".")
                .succeeded();
        Files.createSymbolicLink(workspace.path("advise"), programs.resolve("advise"));

        Result result = workspace.run("sh", "-ec", "exec 2>&1\n" + String.join("", blocks(text, "sh")));

        assertThat(result.status()).as(result.out()).isZero();
        assertThat(blocks(text, "text"))
                .isNotEmpty()
                .allSatisfy(shown -> assertThat(withoutFigures(result.out())).contains(withoutFigures(shown)));
    }

    private static List<String> blocks(String page, String language) {
        return Pattern.compile("(?s)```" + language + "\n(.*?)```")
                .matcher(page)
                .results()
                .map(block -> block.group(1))
                .toList();
    }

    /** Shares and speedups follow the cost model and the number of cores. */
    private static String withoutFigures(String text) {
        return text.replaceAll("<?\\d+\\.\\d+", "#");
    }
}
