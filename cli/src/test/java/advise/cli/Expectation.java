package advise.cli;

import static org.assertj.core.api.SoftAssertions.assertSoftly;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One word of an {@code // expect:} comment, about the loop on that line.
 *
 * <pre>
 * doall reduction undecided not-run   that verdict; parallel: either of the first two
 * blocked                             not parallel, with a reason; sequential pipeline: that verdict
 * doacross                            has a wait and a post; wait(N): for iterations N back
 * stages(SPS)                         a pipeline of these ordered (S) and replicable (P) stages
 * private(v) ... shared(v)            that role; reduce(OP:v): a reduction
 * raw(v) war(v) waw(v) distance(N)    such a blocker; because(KIND): one of that kind
 * edit(KIND) caveat(KIND)             such a remark with the advice
 * proven annotated unproven           that evidence; doubt(KIND): such a doubt
 * guarded unguarded                   has guards, or none; premises(A,B): rests on exactly these macros
 * kill(v) no-kill(v)                  a KILL is suggested for v, or none is
 * </pre>
 */
record Expectation(int line, String word, String argument) {
    private static final Pattern WORD = Pattern.compile("([a-z-]+)(?:\\((\\S*)\\))?");

    /** Words about {@linkplain TaskExpectations tasks} and annotations, on which a loop's verdict has no bearing. */
    private static final Set<String> OTHER_TOPICS = Set.of("spmd", "mpmd", "ordered", "near-miss", "no-task", "guard");

    static List<Expectation> in(List<String> lines) {
        return all(lines).stream()
                .filter(expected -> !OTHER_TOPICS.contains(expected.word()))
                .toList();
    }

    static List<Expectation> all(List<String> lines) {
        List<Expectation> all = new ArrayList<>();
        for (int i = 0; i < lines.size(); i++) {
            String[] parts = lines.get(i).split("// expect:", 2);
            Matcher word = WORD.matcher(parts.length == 2 ? parts[1] : "");
            while (word.find()) {
                all.add(new Expectation(i + 1, word.group(1), word.group(2) == null ? "" : word.group(2)));
            }
        }
        return all;
    }

    /** Asserts those of a source file against the loops of its report. */
    static void assertAll(List<String> lines, JsonNode loops) {
        assertSoftly(softly -> in(lines)
                .forEach(expected -> softly.assertThat(loops.valueStream()
                                .filter(loop -> loop.path("line").asInt() == expected.line()))
                        .as("%s", expected)
                        .singleElement()
                        .matches(expected::holdsFor)));
    }

    boolean holdsFor(JsonNode loop) {
        String verdict = loop.path("verdict").asText();
        return switch (word) {
            case "doall", "reduction", "undecided", "not-run" -> verdict.equals(word);
            case "proven", "annotated" -> has(loop, "evidence", word);
            case "unproven" ->
                has(loop, "evidence", "observed") && !loop.path("doubts").isEmpty();
            case "doubt" -> loop.path("doubts").valueStream().anyMatch(doubt -> has(doubt, "kind", argument));
            case "guarded" -> !loop.path("guards").isEmpty();
            case "unguarded" ->
                has(loop, "evidence", "observed") && loop.path("guards").isEmpty();
            case "premises" ->
                String.join(",", loop.path("premises").findValuesAsText("macro"))
                        .equals(argument);
            case "parallel" -> verdict.matches("doall|reduction");
            case "sequential", "pipeline" ->
                verdict.equals(word) && !loop.path("blockers").isEmpty();
            case "doacross" -> verdict.matches("doacross|pipeline") && loop.has("doacross");
            case "wait" -> loop.at("/doacross/distances/0").asText().equals(argument);
            case "stages" ->
                loop.path("stages")
                        .valueStream()
                        .map(stage -> stage.path("replicable").asBoolean() ? "P" : "S")
                        .collect(Collectors.joining())
                        .equals(argument);
            case "blocked" ->
                verdict.matches("sequential|doacross|pipeline")
                        && !loop.path("blockers").isEmpty();
            case "private", "firstprivate", "lastprivate", "linear", "shared", "speculative" ->
                naming(loop.path("variables"), "name", argument).anyMatch(role -> has(role, "role", word));
            case "reduce" ->
                naming(loop.path("variables"), "name", argument.substring(argument.indexOf(':') + 1))
                        .anyMatch(role -> has(role, "operator", argument.substring(0, argument.indexOf(':'))));
            case "raw", "war", "waw" ->
                naming(loop.path("blockers"), "variable", argument).anyMatch(blocker -> has(blocker, "kind", word));
            case "kill", "no-kill" ->
                naming(loop.path("kills"), "data", argument).findAny().isPresent() == word.equals("kill");
            case "distance" -> loop.path("blockers").valueStream().anyMatch(item -> has(item, "distance", argument));
            case "because" -> loop.path("blockers").valueStream().anyMatch(item -> has(item, "kind", argument));
            case "edit", "caveat" -> loop.path(word + "s").valueStream().anyMatch(item -> has(item, "kind", argument));
            default -> throw new IllegalArgumentException("line " + line + ": unknown expectation " + word);
        };
    }

    private static Stream<JsonNode> naming(JsonNode items, String field, String name) {
        return items.valueStream()
                .filter(item -> List.of(item.path(field).asText().split("\\W+")).contains(name));
    }

    private static boolean has(JsonNode item, String field, String value) {
        return item.path(field).asText().equalsIgnoreCase(value);
    }
}
