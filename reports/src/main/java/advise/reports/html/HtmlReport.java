package advise.reports.html;

import static java.nio.charset.StandardCharsets.UTF_8;

import advise.findings.Survey;
import advise.reports.wording.Words;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.google.common.hash.Hashing;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Puts the page together. The user's text is only ever in a block of JSON, and the page's policy lets nothing run or
 * load but its own script and style.
 */
public final class HtmlReport {
    /** Each comes after those that it imports. They become one module, so their top-level names must differ. */
    private static final List<String> SCRIPTS = List.of(
            "dom.js",
            "report.js",
            "plan.js",
            "icicle.js",
            "table.js",
            "highlight.js",
            "arrows.js",
            "source.js",
            "graph.js",
            "detail.js",
            "main.js");

    private static final List<String> STYLES = List.of("theme.css", "layout.css", "panes.css", "viewer.css");
    private static final Pattern IMPORT_OR_EXPORT = Pattern.compile("(?m)^(import [^;]*;\n|export )");
    private static final Pattern SLOT = Pattern.compile("\\{\\{(\\w+)}}");

    private HtmlReport() {}

    public static String render(Survey survey) {
        String script = IMPORT_OR_EXPORT.matcher(resources(SCRIPTS)).replaceAll("");
        String style = resources(STYLES);
        Map<String, String> slots = Map.of(
                "script", script,
                "scriptHash", hash(script),
                "style", style,
                "styleHash", hash(style),
                "report", json(Overview.of(survey)));
        return SLOT.matcher(resource("page.html"))
                .replaceAll(slot -> Matcher.quoteReplacement(Objects.requireNonNull(slots.get(slot.group(1)))));
    }

    /** No {@code <} is left that could end the block. */
    private static String json(PageData.Report report) {
        var visibleStrings = new SimpleModule().addSerializer(String.class, new JsonSerializer<String>() {
            @Override
            public void serialize(String text, JsonGenerator json, SerializerProvider unused) throws IOException {
                json.writeString(Words.visible(text));
            }
        });
        try {
            return JsonMapper.builder()
                    .addModule(visibleStrings)
                    .build()
                    .writeValueAsString(report)
                    .replace("<", "\\u003c");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String hash(String text) {
        return "sha256-"
                + Base64.getEncoder()
                        .encodeToString(Hashing.sha256().hashString(text, UTF_8).asBytes());
    }

    private static String resources(List<String> names) {
        return names.stream().map(HtmlReport::resource).collect(Collectors.joining("\n"));
    }

    /** A browser hashes a script with its line ends made plain. */
    private static String resource(String name) {
        try (InputStream in = Objects.requireNonNull(HtmlReport.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
