package advise.cli;

import advise.model.Refusal;
import advise.toolchain.Scratch;
import advise.toolchain.Shell;
import advise.toolchain.TracingCompiler;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * {@code advise run}: builds, runs and reports. The program writes to a directory of its own, so
 * that the report is about this run alone. Its profile then joins the user's others, as if the
 * program had been started by hand.
 */
final class RunCommand implements Command {
    @Override
    public Manual manual() {
        return new Manual(
                "run",
                "[OPTIONS] CC_ARGS... [-- PROGRAM_ARGS...]",
                "Builds a program with tracing, runs it once and reports.",
                """
                CC_ARGS are gcc's. The report covers this run alone. Its profile is added to $ADVISE_DIR, or else
                to .advise, where the other commands find it.""",
                InstrumentCommand.FLAGS,
                List.of("advise run -O2 solver.c grid.c -lm -- 500 input.txt"));
    }

    @Override
    public int run(List<String> words, Shell shell) throws IOException {
        try (Scratch scratch = new Scratch(shell)) {
            Optional<Path> program = new TracingCompiler(shell).buildProgram(Arguments.ours(words), scratch);
            if (program.isEmpty()) {
                return Advise.FAILED;
            }
            Path profile = scratch.resolve(".advise");
            int status = execute(
                    Stream.concat(Stream.of(program.get().toString()), Arguments.programs(words).stream())
                            .toList(),
                    profile,
                    shell);
            boolean kept = keep(profile, shell);
            new ReportCommand().run(List.of(profile.toString()), shell);
            return status == 0 && kept ? Advise.DONE : Advise.FAILED;
        }
    }

    private static int execute(List<String> command, Path profile, Shell shell) throws IOException {
        int status = Foreground.run(shell.with(Recorded.DIRECTORY_VARIABLE, profile.toString()), command);
        if (!Files.isDirectory(profile)) {
            throw new Refusal("the program ended with status " + status + " and left no profile");
        }
        if (status != 0) {
            shell.say("the program ended with status " + status + "; the report covers what ran");
        }
        return status;
    }

    /** A directory that cannot be written does not cost the user the report. */
    private static boolean keep(Path profile, Shell shell) {
        Path directory = Recorded.defaultDirectory(shell);
        try (Stream<Path> files = Files.walk(profile)) {
            for (Path file : files.toList()) {
                copy(file, directory.resolve(profile.relativize(file)));
            }
            return true;
        } catch (IOException e) {
            shell.say("cannot keep the profile in " + directory + ": " + Failures.reason(e));
            return false;
        }
    }

    private static void copy(Path from, Path to) throws IOException {
        if (Files.isDirectory(from)) {
            Files.createDirectories(to);
            return;
        }
        try (InputStream content = Files.newInputStream(from)) {
            Output.replace(content, to);
        }
    }
}
