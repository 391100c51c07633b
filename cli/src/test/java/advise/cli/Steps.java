package advise.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/** The program reports/steps.c, traced. Its source is then deleted, since no report may need it. */
record Steps(Workspace work, List<String> lines) {
    static final Path SOURCE = Path.of("src/test/resources/reports/steps.c");

    static Steps traced(Path root) throws IOException {
        Workspace work = new Workspace(root).copy(SOURCE);
        work.instrument("steps.c", "-o", "prog").quiet();
        work.run("./prog").succeeded();
        Files.delete(work.path("steps.c"));
        return new Steps(work, Files.readAllLines(SOURCE));
    }

    /** The line of the loop that has this word as its comment. */
    int line(String word) {
        return IntStream.rangeClosed(1, lines.size())
                .filter(line -> lines.get(line - 1).endsWith("// " + word))
                .findFirst()
                .orElseThrow();
    }

    String place(String word) {
        return "steps.c:" + line(word);
    }
}
