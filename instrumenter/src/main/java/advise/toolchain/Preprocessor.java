package advise.toolchain;

import advise.c.parse.Dialect;
import advise.model.Compilation;
import advise.model.Refusal;
import advise.toolchain.Shell.Captured;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Preprocesses a file for our parser: while it is instrumented, and again, in the same way, before it is edited. */
public final class Preprocessor {
    private Preprocessor() {}

    /** The text of a recorded compilation, from the files as they are now. */
    public static byte[] replay(Compilation compilation, Shell shell) throws IOException {
        Shell there = shell.in(Path.of(compilation.directory()));
        if (!Files.isDirectory(there.directory())) {
            throw new Refusal(compilation.source() + " was compiled in " + there.directory() + ", which is gone");
        }
        try (Scratch scratch = new Scratch(shell)) {
            var compiler = new RealCompiler(CompilerChoice.of(List.of(), shell).command(), there, scratch);
            List<String> options = CommandLine.parse(compilation.arguments())
                    .without(OptionKind.DEBUG)
                    .words();
            return run(compilation.source(), options, compiler, Cache.of(shell));
        }
    }

    /**
     * Fortified headers would turn the libc calls that we model into others. -Wp, comes last and so wins. -dD keeps the
     * definitions of macros, from which proofs learn what another build may change.
     */
    static byte[] run(String file, List<String> options, RealCompiler compiler, Cache cache) throws IOException {
        Path output = compiler.scratch().file(".i");
        Captured result = compiler.capture(new Words()
                .add("-include", cache.text("advise_probe.h", Dialect.probeHeader()))
                .addAll(options)
                .add("-E", "-dD", "-w", "-U_FORTIFY_SOURCE", "-Wp,-U_FORTIFY_SOURCE", "-x", "c", file, "-o", output));
        if (result.failed()) {
            throw new Refusal(result.cause());
        }
        return Files.readAllBytes(output);
    }
}
