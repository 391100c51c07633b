package advise.reports.sarif;

import advise.findings.Location;
import advise.findings.SourceText;
import advise.findings.Span;
import advise.findings.Survey;
import advise.reports.wording.Words;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.hash.Hashing;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The results of a run, with their places and fingerprints. */
final class Results {
    static final String ROOT = "SRCROOT";

    /** A place that a result speaks of, other than its own. */
    record Related(Location place, String text) {}

    private final Survey survey;
    private final ArrayNode results;
    private final Path build;
    private final Path root;
    private final Map<String, Integer> alike = new HashMap<>();

    /** Paths start from the deepest directory that holds the build and the sources, wherever the build was made. */
    Results(Survey survey, ArrayNode results) {
        this.survey = survey;
        this.results = results;
        build = Path.of(survey.directory());
        Path common = build;
        for (SourceText source : survey.sources()) {
            while (source.file().endsWith(".c") && !build.resolve(source.file()).startsWith(common)) {
                common = Objects.requireNonNull(common.getParent());
            }
        }
        root = common;
    }

    /** Returns the result's properties. The function may be empty. */
    ObjectNode add(Rule rule, Span code, String function, Stream<String> sentences, Stream<Related> related) {
        ObjectNode result = results.addObject().put("ruleId", rule.id());
        message(result.put("level", rule.level()), sentences.collect(Collectors.joining(" ")));
        ObjectNode location = result.putArray("locations").addObject();
        physical(location, code.start()).put("endLine", code.endLine());
        if (!function.isEmpty()) {
            location.putArray("logicalLocations")
                    .addObject()
                    .put("name", function)
                    .put("kind", "function");
        }
        ArrayNode others = result.putArray("relatedLocations");
        related.distinct().forEach(other -> {
            ObjectNode node = others.addObject().put("id", others.size());
            physical(node, other.place());
            message(node, other.text());
        });
        result.putObject("partialFingerprints").put("adviseCode/v1", fingerprint(rule, code.start(), function));
        return result.putObject("properties");
    }

    /** In a message, braces make placeholders, and a bracket before a parenthesis makes a link. */
    static void message(ObjectNode parent, String text) {
        parent.putObject("message")
                .put(
                        "text",
                        Words.visible(text)
                                .replace("{", "{{")
                                .replace("}", "}}")
                                .replace("](", "] ("));
    }

    /** Returns the region. */
    private ObjectNode physical(ObjectNode location, Location place) {
        ObjectNode physical = location.putObject("physicalLocation");
        ObjectNode artifact = physical.putObject("artifactLocation");
        Path file = build.resolve(place.file());
        if (file.startsWith(root)) {
            artifact.put("uri", relative(place)).put("uriBaseId", ROOT);
        } else {
            artifact.put("uri", "file://" + encoded(file));
        }
        return physical.putObject("region")
                .put("startLine", Math.max(1, place.line()))
                .put("startColumn", Math.max(1, place.column()));
    }

    private String relative(Location place) {
        return encoded(root.relativize(build.resolve(place.file())));
    }

    private static String encoded(Path path) {
        return URLEncoder.encode(path.toString(), StandardCharsets.UTF_8)
                .replace("+", "%20")
                .replace("%2F", "/");
    }

    /** It rests on the text of the line and not on its number, so it outlives edits elsewhere. */
    private String fingerprint(Rule rule, Location place, String function) {
        String code = survey.source(place.file())
                .flatMap(source -> source.line(place.line()))
                .orElse("")
                .replaceAll("\\s+", "");
        String identity = String.join("\n", rule.id(), relative(place), function, code);
        return Hashing.sha256().hashString(identity, StandardCharsets.UTF_8) + ":"
                + alike.merge(identity, 1, Integer::sum);
    }
}
