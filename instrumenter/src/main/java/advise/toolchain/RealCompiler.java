package advise.toolchain;

import advise.toolchain.Shell.Captured;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/** Runs the user's compiler: aloud for the user's own command, silently for the steps that we add. */
record RealCompiler(List<String> command, Shell shell, Scratch scratch) {
    /** Linux allows a command 128 KiB at the least. Longer ones came in a response file and leave in one. */
    private static final int LONGEST_COMMAND = 100_000;

    /** The statuses for SIGHUP, SIGINT and SIGTERM. */
    private static final Set<Integer> STOPPED_BY_USER = Set.of(129, 130, 143);

    int run(List<String> arguments) throws IOException {
        return Shell.status(guarded().start(commandWith(arguments)));
    }

    /** Messages are in English, since we read them, and the user's dependency files are left alone. */
    Captured capture(Words arguments) throws IOException {
        Captured result = guarded()
                .with("LC_ALL", "C")
                .without("DEPENDENCIES_OUTPUT", "SUNPRO_DEPENDENCIES")
                .capture(commandWith(arguments.toList()), scratch.file(".log"));
        if (STOPPED_BY_USER.contains(result.status())) {
            // Falling back would leave an untraced file that looks up to date.
            throw new IOException("the compiler was interrupted");
        }
        return result;
    }

    RealCompiler reading(Path standardInput) {
        return new RealCompiler(command, shell.reading(standardInput), scratch);
    }

    /** g++ and clang++ take a .c file for C++. */
    boolean isForCxx() {
        return command.stream().anyMatch(word -> !word.startsWith("-") && word.matches(".*\\+\\+[^/]*"));
    }

    private Shell guarded() throws IOException {
        return AnnotationHeader.findableIn(shell).with(CompilerChoice.GUARD, command.get(0));
    }

    private List<String> commandWith(List<String> arguments) throws IOException {
        Words words = new Words().addAll(command);
        if (arguments.stream().mapToInt(word -> word.length() + 1).sum() <= LONGEST_COMMAND) {
            return words.addAll(arguments).toList();
        }
        Path file = Files.write(
                scratch.file(".rsp"), arguments.stream().map(Quoting::quote).toList());
        return words.add("@" + file).toList();
    }
}
