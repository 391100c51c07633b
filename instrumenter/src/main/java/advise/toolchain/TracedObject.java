package advise.toolchain;

import static advise.toolchain.OptionKind.DEBUG;
import static advise.toolchain.OptionKind.OTHER;
import static advise.toolchain.OptionKind.PREPROCESSOR;
import static advise.toolchain.OptionKind.TARGET;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import advise.c.parse.Dialect;
import advise.c.trace.Focus;
import advise.c.trace.TracedSource;
import advise.model.Compilation;
import advise.model.Refusal;
import advise.model.SourceLine;
import advise.toolchain.Argument.Input;
import advise.toolchain.Shell.Captured;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * Makes the traced object of one C file: preprocess, rewrite, compile. The outcome counts only if the
 * file compiles as it stands, so any failure here is ours, and costs the user a warning,
 * never the build.
 */
record TracedObject(Input source, CommandLine line, RealCompiler compiler, Cache cache, Focus focus) {
    /** If the file has to stay untraced, one warning says why. {@code focused} are the focus's loops in it. */
    record Outcome(boolean traced, List<String> warnings, List<SourceLine> focused) {
        static Outcome untraced(String warning) {
            return new Outcome(false, List.of(warning), List.of());
        }
    }

    /** Waits until the object may be written, or returns false if it is no longer wanted. */
    interface Gate {
        boolean opens() throws IOException;
    }

    Outcome writeTo(Path object, Gate gate) throws IOException {
        try {
            byte[] preprocessed = preprocess();
            if (Dialect.isForForeignTarget(new String(preprocessed, ISO_8859_1))) {
                return giveUp(Target.UNSUPPORTED);
            }
            TracedSource traced = TracedSource.of(preprocessed, compilation(), focus);
            Path text = written(traced);
            return gate.opens() ? compile(traced, text, object) : new Outcome(false, List.of(), List.of());
        } catch (UsageError e) {
            throw e;
        } catch (Refusal e) {
            return giveUp(Objects.toString(e.getMessage()));
        } catch (StackOverflowError | OutOfMemoryError e) {
            return giveUp("it is too large or too deeply nested");
        } catch (RuntimeException | AssertionError e) {
            return giveUp("internal error: " + e);
        }
    }

    private Outcome giveUp(String reason) {
        return Outcome.untraced(source.path() + " is compiled untraced: " + reason);
    }

    private Compilation compilation() {
        return new Compilation(
                source.isStandardInput() ? "<stdin>" : source.path(),
                compiler.shell().directory().toString(),
                line.options(PREPROCESSOR, TARGET, DEBUG, OTHER));
    }

    private byte[] preprocess() throws IOException {
        if (!source.isPreprocessedC()) {
            return preprocess(source.path(), line.options(PREPROCESSOR, TARGET, OTHER));
        }
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        text.writeBytes(preprocess("/dev/null", line.options(TARGET, OTHER)));
        text.writeBytes(("# 1 " + Quoting.quote(compilation().source()) + "\n").getBytes(UTF_8));
        text.writeBytes(
                source.isStandardInput()
                        ? Files.readAllBytes(
                                compiler.shell().streams().childIn().file().toPath())
                        : Files.readAllBytes(compiler.shell().resolve(source.path())));
        return text.toByteArray();
    }

    private byte[] preprocess(String file, List<String> options) throws IOException {
        return Preprocessor.run(file, options, compiler, cache);
    }

    private Outcome compile(TracedSource first, Path text, Path object) throws IOException {
        TracedSource traced = first;
        Captured result = attempt(traced, text, object);
        while (result.failed()) {
            String cause = result.cause();
            traced = traced.without(result.text()).orElseThrow(() -> new Refusal(cause));
            result = attempt(traced, written(traced), object);
        }
        Optional<String> fault = focus.faultIn(traced.unit());
        if (fault.isPresent()) {
            Files.delete(object);
            throw new UsageError(fault.get());
        }
        return new Outcome(true, traced.warnings(), focus.foundIn(traced.unit()));
    }

    private Path written(TracedSource traced) throws IOException {
        return Files.write(compiler.scratch().file(".i"), traced.text());
    }

    /**
     * Without -undef, clang expands its predefined macros again in preprocessed text. Its limit of 256
     * nested brackets is too low once each access has added a few. A short loop that hooks have pushed
     * across a cache line can take half as long again, and hooks make small functions look large to gcc.
     */
    private Captured attempt(TracedSource traced, Path text, Path object) throws IOException {
        return compiler.capture(new Words()
                .add("-falign-loops=64")
                .addAll(traced.isForClang() ? List.of() : List.of("--param=max-inline-insns-single=200"))
                .addAll(line.options(TARGET, DEBUG, OTHER))
                .addAll(traced.isForClang() ? List.of("-fbracket-depth=20000") : List.of())
                .add("-w", "-pipe", "-undef", "-c", "-x", "cpp-output", text, "-o", object));
    }
}
