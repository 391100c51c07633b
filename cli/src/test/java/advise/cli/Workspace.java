package advise.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import advise.toolchain.DeepStack;
import advise.toolchain.Shell;
import advise.toolchain.Streams;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * A user's directory, for tests. {@link #advise} runs the real command line inside this JVM, so a
 * test pays for no JVM start. Workspaces share only the runtime's cache and may run in parallel.
 */
final class Workspace {
    private interface Command {
        int run(Shell shell) throws IOException;
    }

    /** Only so that a hang ends. */
    private static final int PATIENCE_MINUTES = 5;

    private final Path root;
    private final Path directory;
    private final Map<String, String> environment = new HashMap<>(System.getenv());
    private String input = "";

    /** {@code root} is an empty directory, such as a JUnit {@code @TempDir}. */
    Workspace(Path root) throws IOException {
        this(root, "work");
    }

    Workspace(Path root, String name) throws IOException {
        this.root = root.toRealPath();
        directory = Files.createDirectories(this.root.resolve(name));
        environment.keySet().removeIf(variable -> variable.matches("ADVISE_.*|MAKEFLAGS|CC|C(PP)?FLAGS|LDFLAGS"));
        set("ADVISE_CC", "gcc");
        set("XDG_CACHE_HOME", Path.of("target/test-cache").toAbsolutePath().toString());
        set("TMPDIR", Files.createDirectories(this.root.resolve("tmp")).toString());
    }

    Workspace set(String variable, String value) {
        environment.put(variable, value);
        return this;
    }

    Workspace unset(String variable) {
        environment.remove(variable);
        return this;
    }

    /** The standard input of every later command. */
    Workspace input(String text) {
        input = text;
        return this;
    }

    Path path(String name) {
        return directory.resolve(name);
    }

    Path temporaryDirectory() {
        return root.resolve("tmp");
    }

    Path write(String name, String text) throws IOException {
        Files.createDirectories(path(name).getParent());
        return Files.writeString(path(name), text);
    }

    String read(String name) throws IOException {
        return Files.readString(path(name));
    }

    /** Copies a file, or the files of a folder, into the workspace byte for byte. */
    Workspace copy(Path source) throws IOException {
        try (Stream<Path> files = Files.isDirectory(source) ? Files.list(source) : Stream.of(source)) {
            for (Path file : files.toList()) {
                Files.copy(file, path(file.getFileName().toString()));
            }
        }
        return this;
    }

    Result advise(String... arguments) throws IOException {
        return capture(shell -> CompletableFuture.supplyAsync(
                        () -> Advise.run(List.of(arguments), shell),
                        work -> DeepStack.thread(work).start())
                .orTimeout(PATIENCE_MINUTES, TimeUnit.MINUTES)
                .join());
    }

    Result instrument(String... arguments) throws IOException {
        return advise(join(List.of("instrument"), arguments));
    }

    /** Runs any other program, such as {@code gcc} or {@code ./prog}. */
    Result run(String... command) throws IOException {
        return capture(shell -> {
            Process process = shell.start(List.of(command));
            try {
                return process.onExit()
                        .orTimeout(PATIENCE_MINUTES, TimeUnit.MINUTES)
                        .join()
                        .exitValue();
            } finally {
                process.destroyForcibly();
            }
        });
    }

    /**
     * Builds a program plain and traced, runs both, and asserts that neither the builds nor the runs
     * differ in output or status: a function left untraced fails, by its warning. Returns the run,
     * whose profile {@link #report} then reads.
     */
    Result runPlainAndTraced(String... compilerArguments) throws IOException {
        Result plainBuild = run(join(List.of(environment.get("ADVISE_CC"), "-o", "prog"), compilerArguments))
                .succeeded();
        Result plain = run("./prog");
        assertThat(advise(join(List.of("instrument", "-o", "prog"), compilerArguments)))
                .as("the traced build")
                .isEqualTo(plainBuild);
        assertThat(run("./prog")).as("the traced run").isEqualTo(plain);
        return plain;
    }

    /** The JSON report on the runs so far. */
    JsonNode report(String... arguments) throws IOException {
        Result result = advise(join(List.of("report", "--format", "json"), arguments));
        return new ObjectMapper().readTree(result.succeeded().out());
    }

    private Result capture(Command command) throws IOException {
        Path in = Files.writeString(Files.createTempFile(root, "in", ""), input);
        Path out = Files.createTempFile(root, "out", "");
        Path err = Files.createTempFile(root, "err", "");
        try (PrintStream outStream = appending(out);
                PrintStream errStream = appending(err)) {
            Streams streams = new Streams(
                    Redirect.from(in.toFile()),
                    Redirect.appendTo(out.toFile()),
                    Redirect.appendTo(err.toFile()),
                    outStream,
                    errStream);
            int status = command.run(new Shell(directory, environment, streams));
            return new Result(status, text(out), text(err));
        }
    }

    private static PrintStream appending(Path file) throws IOException {
        return new PrintStream(Files.newOutputStream(file, StandardOpenOption.APPEND), true, UTF_8);
    }

    /** Output that is not UTF-8 is read as Latin-1, so that no two bytes compare equal. */
    private static String text(Path file) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        String text = new String(bytes, UTF_8);
        return text.contains("\uFFFD") ? new String(bytes, ISO_8859_1) : text;
    }

    private static String[] join(List<String> first, String... rest) {
        return Stream.concat(first.stream(), Stream.of(rest)).toArray(String[]::new);
    }
}
