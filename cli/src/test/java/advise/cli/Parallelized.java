package advise.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A traced program in a workspace, whose rewritten versions are held against its serial build. */
record Parallelized(Workspace workspace, String name) {
    private static final Pattern LEFT_ALONE = Pattern.compile("Left alone: .*?:(\\d+) in .*\\n\\s*Reason: (.*)");
    private static final Pattern WARNING = Pattern.compile("warning: .*");

    /** Builds the source with tracing, and runs it. */
    static Parallelized trained(Workspace workspace, String name, String... arguments) throws IOException {
        workspace.set("OMP_WAIT_POLICY", "passive").set("KMP_BLOCKTIME", "0");
        workspace.instrument("-w", name, "-lm", "-o", "traced").succeeded();
        workspace.run(command("./traced", List.of(arguments))).succeeded();
        return new Parallelized(workspace, name);
    }

    List<Integer> parallelLoops() throws IOException {
        List<Integer> lines = new ArrayList<>();
        for (JsonNode loop : workspace.report().path("loops")) {
            if (loop.path("verdict").asText().matches("doall|reduction|doacross")) {
                lines.add(loop.path("line").asInt());
            }
        }
        return lines.stream().distinct().sorted().toList();
    }

    /** A line of each group of tasks. It is the last of the first member, since a loop that starts on the line would be meant. */
    List<Integer> taskGroups() throws IOException {
        return workspace
                .report()
                .path("tasks")
                .valueStream()
                .map(group -> group.path("members").path(0).path("endLine").asInt())
                .distinct()
                .toList();
    }

    /**
     * Rewrites the regions, as many at once as go together, into the directories that it adds to {@code versions}.
     * Returns why the others are left alone, by line.
     */
    Map<Integer, String> rewrite(List<Integer> lines, List<String> versions, String... options) throws IOException {
        String directory = "v" + versions.size();
        List<String> words = new ArrayList<>(List.of("-o", directory));
        words.addAll(List.of(options));
        lines.forEach(line -> words.add(name + ":" + line));
        Result result = workspace.advise(command("parallelize", words));
        assertThat(workspace.path(directory)).as(result.err()).isDirectory();
        versions.add(directory);
        Map<Integer, String> reasons = new TreeMap<>();
        LEFT_ALONE
                .matcher(result.err())
                .results()
                .forEach(left -> reasons.put(Integer.valueOf(left.group(1)), left.group(2)));
        List<Integer> later = reasons.keySet().stream()
                .filter(line -> reasons.get(line).contains("the change at"))
                .toList();
        later.forEach(reasons::remove);
        if (!later.isEmpty()) {
            reasons.putAll(rewrite(later, versions, options));
        }
        return reasons;
    }

    /** Each version must build without a new warning and print the same, on 1, 2 and 4 threads and for each input. */
    void assertSame(List<String> versions, List<String> compilers, List<List<String>> inputs, String... flags)
            throws IOException {
        workspace
                .run(command("gcc", List.of("-w", "-I", versions.get(0), name, "-lm", "-o", "serial"), flags))
                .succeeded();
        List<Result> expected = new ArrayList<>();
        for (List<String> input : inputs) {
            expected.add(workspace.run(command("./serial", input)));
        }
        for (String version : versions) {
            for (String compiler : compilers) {
                String label = name + " by " + compiler + ":\n"
                        + Files.readString(workspace.path(version + "/" + name), ISO_8859_1);
                List<String> warnings = build(
                        compiler,
                        List.of("-I", version, version + "/" + name, "-lm", "-latomic", "-o", "parallel"),
                        flags);
                if (!warnings.isEmpty()) {
                    assertThat(warnings)
                            .as(label)
                            .isSubsetOf(build(compiler, List.of("-c", "-I", version, name), flags));
                }
                for (String threads : compiler.contains("openmp") ? List.of("1", "2", "4") : List.of("1")) {
                    for (int input = 0; input < inputs.size(); input++) {
                        assertThat(workspace
                                        .set("OMP_NUM_THREADS", threads)
                                        .run(command("./parallel", inputs.get(input))))
                                .as("%s threads, input %s, %s", threads, inputs.get(input), label)
                                .isEqualTo(expected.get(input));
                    }
                }
            }
        }
    }

    private List<String> build(String compiler, List<String> arguments, String... flags) throws IOException {
        List<String> words = new ArrayList<>(List.of((compiler + " -O1 -Wall -Wextra").split(" ")));
        words.addAll(arguments);
        Result result = workspace.run(command(words.remove(0), words, flags)).succeeded();
        return WARNING.matcher(result.err()).results().map(MatchResult::group).toList();
    }

    private static String[] command(String program, List<String> arguments, String... more) {
        return Stream.of(Stream.of(program), arguments.stream(), Stream.of(more))
                .flatMap(words -> words)
                .toArray(String[]::new);
    }
}
