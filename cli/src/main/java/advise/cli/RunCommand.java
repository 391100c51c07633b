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
record RunCommand(Shell shell) {
    int run(List<String> arguments) throws IOException {
        List<String> compilerArguments =
                arguments.stream().takeWhile(word -> !word.equals("--")).toList();
        Stream<String> programArguments = arguments.stream().skip(compilerArguments.size() + 1L);
        try (Scratch scratch = new Scratch(shell)) {
            Optional<Path> program = new TracingCompiler(shell).buildProgram(compilerArguments, scratch);
            if (program.isEmpty()) {
                return Advise.FAILED;
            }
            Path profile = scratch.resolve(".advise");
            int status = execute(
                    Stream.concat(Stream.of(program.get().toString()), programArguments)
                            .toList(),
                    profile);
            boolean kept = keep(profile);
            new ReportCommand(shell).run(List.of(profile.toString()));
            return status == 0 && kept ? Advise.DONE : Advise.FAILED;
        }
    }

    private int execute(List<String> command, Path profile) throws IOException {
        int status = Foreground.run(shell.with(ReportCommand.DIRECTORY_VARIABLE, profile.toString()), command);
        if (!Files.isDirectory(profile)) {
            throw new Refusal("the program ended with status " + status + " and left no profile");
        }
        if (status != 0) {
            shell.say("the program ended with status " + status + "; the report covers what ran");
        }
        return status;
    }

    /** A directory that cannot be written does not cost the user the report. */
    private boolean keep(Path profile) {
        Path directory = ReportCommand.defaultDirectory(shell);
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
