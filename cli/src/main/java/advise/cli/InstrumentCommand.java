package advise.cli;

import advise.toolchain.Shell;
import advise.toolchain.TracingCompiler;
import java.io.IOException;
import java.util.List;

/** {@code advise instrument}, and {@code advise-cc}. The toolchain picks our options out of the compiler's. */
final class InstrumentCommand implements Command {
    static final List<Flag> FLAGS = List.of(
            Flag.of(
                    "--focus FILE:LINE",
                    "trace only this loop and what it calls; may be repeated. For a whole build, set ADVISE_FOCUS=FILE:LINE,..."),
            Flag.of("--exclude GLOB", "leave matching source files untraced; may be repeated"),
            Flag.of("-p DATABASE", "compile the files of a compile_commands.json; with -o, link them"));

    @Override
    public Manual manual() {
        return new Manual(
                "instrument",
                "[COMPILER] [OPTIONS] CC_ARGS...",
                "Compiles C with tracing; advise-cc is its one-word name.",
                """
                It takes gcc's command line. The real compiler is COMPILER, or $ADVISE_CC, or cc. Each run of the
                program adds a profile to $ADVISE_DIR, or else to .advise.""",
                FLAGS,
                List.of("advise instrument -O2 solver.c grid.c -lm -o solver", "make CC=advise-cc"));
    }

    @Override
    public int run(List<String> words, Shell shell) throws IOException {
        return new TracingCompiler(shell).run(words);
    }

    /** Among other words these are the compiler's, as in {@code -Xlinker -h} or {@code gcc --help}. */
    @Override
    public boolean asksForHelp(List<String> words) {
        return words.size() == 1 && Command.super.asksForHelp(words);
    }
}
