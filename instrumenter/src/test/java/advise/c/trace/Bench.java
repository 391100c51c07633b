package advise.c.trace;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import advise.c.parse.Compilers;
import advise.model.Compilation;
import advise.runtime.RuntimeSources;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Builds a program as it is, and traced against {@code recorder.c}, which stands in for the runtime. */
final class Bench {
    /** What a command printed, and how it ended. */
    record Outcome(int status, String output) {}

    final Path source;

    private final Path directory;
    private final String compiler;
    private final List<String> options;

    Bench(Path directory, String compiler, Path source, String... options) {
        this.directory = directory;
        this.compiler = compiler;
        this.source = source;
        this.options = List.of(options);
    }

    static Path resource(String name) throws URISyntaxException {
        return Path.of(Bench.class.getResource(name).toURI());
    }

    TracedSource trace() throws Exception {
        String text = Compilers.preprocess(compiler, source, directory, options.toArray(String[]::new));
        return TracedSource.of(
                text.getBytes(ISO_8859_1), new Compilation(source.toString(), directory.toString(), options));
    }

    Outcome compile(TracedSource traced) throws Exception {
        Files.write(directory.resolve("traced.i"), traced.text());
        return build("-undef", "-c", "traced.i");
    }

    Outcome runPlain() throws Exception {
        succeed(build(source.toString(), "-o", "plain", "-lm"));
        return run(List.of("./plain"));
    }

    /** Runs the traced program, whose events then are in {@link #events()}. */
    Outcome run(TracedSource traced) throws Exception {
        succeed(compile(traced));
        Files.writeString(directory.resolve("advise_trace.h"), RuntimeSources.header());
        succeed(run(List.of(compiler, "-I.", "-c", resource("recorder.c").toString())));
        succeed(build("traced.o", "recorder.o", "-o", "traced", "-lm"));
        return run(List.of("sh", "-c", "exec ./traced 3>events"));
    }

    List<String> events() throws IOException {
        return Files.readAllLines(directory.resolve("events"));
    }

    private Outcome build(String... arguments) throws Exception {
        return run(Stream.of(List.of(compiler, "-w"), options, List.of(arguments))
                .flatMap(List::stream)
                .toList());
    }

    private static void succeed(Outcome outcome) {
        assertThat(outcome.status()).as(outcome.output()).isZero();
    }

    private Outcome run(List<String> command) throws Exception {
        Path log = directory.resolve("output");
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(directory.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.environment().put("LC_ALL", "C");
        Process process = builder.start();
        if (!process.waitFor(2, TimeUnit.MINUTES)) {
            process.destroyForcibly();
        }
        return new Outcome(process.waitFor(), Files.readString(log, ISO_8859_1));
    }
}
