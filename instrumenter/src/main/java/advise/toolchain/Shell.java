package advise.toolchain;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Where a command runs: a working directory, an environment and standard streams. Nothing else
 * reads those of the JVM, so one JVM can serve many directories at once.
 */
public record Shell(Path directory, Map<String, String> environment, Streams streams) {
    /** The exit status of a process, and all that it printed on both streams. */
    record Captured(int status, String text) {
        boolean failed() {
            return status != 0;
        }

        /** The line that best says what went wrong. */
        String cause() {
            return Stream.concat(
                            text.lines().filter(line -> line.matches("(?i).*(error|undefined|multiple def).*")),
                            text.lines())
                    .findFirst()
                    .orElse("exit status " + status);
        }
    }

    public Shell {
        environment = Map.copyOf(environment);
    }

    public Path resolve(String path) {
        return directory.resolve(path);
    }

    /** A variable's value; an empty one counts as unset. */
    public Optional<String> variable(String name) {
        return Optional.ofNullable(environment.get(name)).filter(value -> !value.isEmpty());
    }

    public Shell with(String name, String value) {
        Map<String, String> changed = new HashMap<>(environment);
        changed.put(name, value);
        return new Shell(directory, changed, streams);
    }

    public Shell without(String... names) {
        Map<String, String> changed = new HashMap<>(environment);
        Arrays.stream(names).forEach(changed::remove);
        return new Shell(directory, changed, streams);
    }

    public Shell in(Path other) {
        return new Shell(other, environment, streams);
    }

    Shell reading(Path file) {
        Redirect input = Redirect.from(file.toFile());
        return new Shell(
                directory,
                environment,
                new Streams(input, streams.childOut(), streams.childErr(), streams.out(), streams.err()));
    }

    public InputStream standardInput() throws IOException {
        Redirect input = streams.childIn();
        return input.file() == null
                ? System.in
                : Files.newInputStream(input.file().toPath());
    }

    /** Prints one line on standard error. */
    public void say(String message) {
        streams.err().println("advise: " + message.strip().replaceAll("\\s*\\R\\s*", " "));
    }

    void warn(String message) {
        say("warning: " + message);
    }

    /** Starts a process on the user's streams. */
    public Process start(List<String> command) throws IOException {
        return builder(command)
                .redirectOutput(streams.childOut())
                .redirectError(streams.childErr())
                .start();
    }

    /** The output goes through {@code log}, since a thread that reads a pipe cannot be interrupted. */
    Captured capture(List<String> command, Path log) throws IOException {
        int status = status(builder(command)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start());
        return new Captured(status, new String(Files.readAllBytes(log), UTF_8));
    }

    /** Waits for the process; a signal gives 128 plus its number. */
    public static int status(Process process) throws IOException {
        try {
            return process.waitFor();
        } catch (InterruptedException e) {
            List<ProcessHandle> helpers = process.descendants().toList();
            process.destroy();
            helpers.forEach(ProcessHandle::destroy);
            Thread.currentThread().interrupt();
            throw new IOException("interrupted", e);
        }
    }

    private ProcessBuilder builder(List<String> command) {
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(directory.toFile()).redirectInput(streams.childIn());
        // Only entries that are left alone keep bytes that are not UTF-8.
        Map<String, String> inherited = builder.environment();
        inherited.keySet().removeIf(name -> !environment.containsKey(name));
        environment.forEach((name, value) -> {
            if (!value.equals(inherited.get(name))) {
                inherited.put(name, value);
            }
        });
        return builder;
    }
}
