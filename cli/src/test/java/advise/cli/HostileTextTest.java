package advise.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Source, names, paths and arguments stay text in every format. {@link ExplorerTest} tries the page in a browser. */
class HostileTextTest {
    private static final String FILE = "<b class=injected>\"it's\\ é&{0}\033[2J\u202e.c";
    static final String SHOWN_FILE = "<b class=injected>\"it's\\ é&{0}\\u001b[2J\\u202e.c";

    private static final String MARKUP = "</script><!-- <img src=x> \"'\\ {{script}} $1";
    static final List<String> SHOWN_TEXTS = List.of(MARKUP, "\\u001b[31m \\u202e \\u009b", "größe", "façade");

    private static Workspace work;

    /** The file has a byte order mark, CRLF, tabs, one line in Latin-1 and no last line end. */
    static Workspace traced(Path root) throws IOException {
        var bytes = new ByteArrayOutputStream();
        bytes.writeBytes(("\ufeffint größe[50];\r\nint main(void) {\r\n"
                        + "\tfor (int i = 1; i < 50; i++) { /* " + MARKUP + " */\r\n"
                        + "\t\t/* \033[31m \u202e \u009b 漢 */ größe[i] = größe[i - 1] / 2;\r\n\t}\r\n")
                .getBytes(UTF_8));
        bytes.writeBytes("\tfor (int i = 0, n = 0; i < 5; i++) /* façade */ n = n / 2 + i;\r\n\treturn 0;\r\n}"
                .getBytes(ISO_8859_1));
        Workspace work = new Workspace(root);
        Files.write(work.path(FILE), bytes.toByteArray());
        work.instrument("-w", FILE, "-o", "prog").quiet();
        work.run("./prog", "</script><img src=x>").succeeded();
        return work;
    }

    @BeforeAll
    static void trace(@TempDir Path root) throws IOException {
        work = traced(root);
    }

    @Test
    void noFormatHoldsAControlCharacter() throws IOException {
        for (Format format : Format.values()) {
            assertThat(report(format.name())).doesNotContainPattern("[\\p{Cc}\\p{Cf}&&[^\\n]]");
        }
    }

    @Test
    void caretsStayUnderTheirWords() throws IOException {
        assertThat(work.advise("explain", FILE + ":3", FILE + ":6").quiet().out())
                .doesNotContainPattern("[\\p{Cc}\\p{Cf}&&[^\\n]]")
                .contains("""
                               4 | /* \\u001b[31m \\u202e \\u009b 漢 */ größe[i] = größe[i - 1] / 2;
                                 |                                   ^~~~~ written
                                 |                                              ^~~~~ then read
                        """, """
                               6 | for (int i = 0, n = 0; i < 5; i++) /* façade */ n = n / 2 + i;
                                 |                                                 ^ written
                                 |                                                     ^ then read
                        """);
    }

    @Test
    void jsonAndSarifGiveTheTextBackAsItWas() throws IOException {
        JsonNode report = work.report();
        ReportSchema.check(report);
        assertThat(report.at("/loops/0/file").asText()).isEqualTo(FILE);
        assertThat(report.at("/loops/0/blockers/0/variable").asText()).isEqualTo("größe");
        assertThat(report.at("/sources/0/lines/0").asText()).isEqualTo("int größe[50];");
        assertThat(report.at("/sources/0/lines/2").asText()).endsWith(MARKUP + " */");
        String uri =
                new ObjectMapper().readTree(report("sarif")).findValue("uri").asText();
        assertThat(URI.create(uri).getPath()).isEqualTo(FILE);
    }

    @Test
    void thePageHasOnlyItsOwnTwoScripts() throws IOException {
        assertThat(report("html").split("</script", -1)).hasSize(3);
        assertThat(report("html")).doesNotContain("<img", "<!--", "<b class");
    }

    @Test
    void graphvizDrawsTheNames() throws IOException {
        Tools.require("dot");
        work.write("units.dot", report("dot"));
        assertThat(work.run("dot", "-Tsvg", "units.dot").quiet().out())
                .contains("größe", "&lt;b class=injected&gt;&quot;it&#39;s\\ é&amp;{0}\\u001b[2J");
    }

    private static String report(String format) throws IOException {
        return work.advise("report", "--format", format).quiet().out();
    }
}
