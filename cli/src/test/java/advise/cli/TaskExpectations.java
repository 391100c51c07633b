package advise.cli;

import static org.assertj.core.api.SoftAssertions.assertSoftly;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.stream.Stream;

/**
 * Checks the words of {@code // expect:} comments that are about tasks.
 *
 * <pre>
 * spmd(G) mpmd(G)   the lines labelled G are different members of one such group
 * ordered(G)        no group has two members on those lines
 * no-task           no member of a group starts on the line
 * guard(v)          the line's group has to guard v
 * near-miss(v)      the line is among the blocked tasks, because of that data or call
 * </pre>
 */
record TaskExpectations(JsonNode report) {
    void check(List<Expectation> all) {
        assertSoftly(softly -> all.forEach(expected -> softly.assertThat(holds(expected, all))
                .as("%s, but found %s and %s", expected, report.path("tasks"), report.path("blockedTasks"))
                .isTrue()));
    }

    private boolean holds(Expectation expected, List<Expectation> all) {
        List<Integer> lines = all.stream()
                .filter(other ->
                        other.word().equals(expected.word()) && other.argument().equals(expected.argument()))
                .map(Expectation::line)
                .toList();
        return switch (expected.word()) {
            case "spmd", "mpmd" ->
                groupsAt("tasks", expected)
                        .anyMatch(group -> group.path("kind").asText().equals(expected.word())
                                && membersAt(group, lines) >= lines.size());
            case "ordered" -> groupsAt("tasks", expected).allMatch(group -> membersAt(group, lines) == 1);
            case "no-task" ->
                groupsAt("tasks", expected)
                        .flatMap(group -> group.path("members").valueStream())
                        .noneMatch(member -> member.path("line").asInt() == expected.line());
            case "guard" ->
                groupsAt("tasks", expected)
                        .flatMap(group -> group.path("guard").valueStream())
                        .anyMatch(name -> name.asText().equals(expected.argument()));
            case "near-miss" ->
                groupsAt("blockedTasks", expected)
                        .flatMap(group -> group.path("blockers").valueStream())
                        .anyMatch(blocker -> expected.argument()
                                .equals(blocker.path("variable").asText()
                                        + blocker.path("call").asText()));
            default -> true;
        };
    }

    private Stream<JsonNode> groupsAt(String field, Expectation expected) {
        return report.path(field).valueStream().filter(group -> membersAt(group, List.of(expected.line())) > 0);
    }

    private static long membersAt(JsonNode group, List<Integer> lines) {
        return group.path("members")
                .valueStream()
                .filter(member -> lines.stream()
                        .anyMatch(line -> member.path("line").asInt() <= line
                                && line <= member.path("endLine").asInt()))
                .count();
    }
}
