package advise.toolchain;

import advise.model.Refusal;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Which real compiler a command means, and the arguments for it. Programs named before the first
 * option come first, as when we are CMake's launcher; then {@code ADVISE_CC}; then {@code cc}.
 * Links to advise are passed over, so it may stand in for {@code cc} on the PATH.
 */
record CompilerChoice(List<String> command, List<String> arguments) {
    static final String VARIABLE = "ADVISE_CC";

    /** Set for the real compiler: finding it set means that a wrapper script has led back to us. */
    static final String GUARD = "ADVISE_CALLED_COMPILER";

    private static final Set<String> OUR_NAMES = Set.of("advise", "advise-cc");

    static CompilerChoice of(List<String> words, Shell shell) {
        shell.variable(GUARD).ifPresent(compiler -> {
            throw new Refusal(compiler + " calls advise again; set " + VARIABLE + " to the real compiler");
        });
        List<String> named =
                words.stream().takeWhile(word -> isProgram(word, shell)).toList();
        List<String> command =
                named.stream().flatMap(word -> findOther(word, shell).stream()).toList();
        return new CompilerChoice(
                command.isEmpty() ? configured(shell) : command, words.subList(named.size(), words.size()));
    }

    /** {@code ADVISE_CC} is a program's name, or like CC a command such as "ccache gcc -m64". */
    private static List<String> configured(Shell shell) {
        String value = shell.variable(VARIABLE).filter(text -> !text.isBlank()).orElse("cc");
        boolean oneName = candidates(value, shell).findAny().isPresent();
        List<String> command = new ArrayList<>(oneName ? List.of(value) : Quoting.SHELL.split(value));
        String name = command.get(0);
        String problem = candidates(name, shell).findAny().isPresent()
                ? "the C compiler '" + name + "' is advise itself"
                : "cannot find the C compiler '" + name + "'";
        command.set(
                0,
                findOther(name, shell)
                        .orElseThrow(() -> new Refusal(problem + "; set " + VARIABLE + " to gcc or clang")));
        return List.copyOf(command);
    }

    /** Inputs have a suffix, and libraries among them are executable too; gcc-12.2 has none. */
    private static boolean isProgram(String word, Shell shell) {
        return !word.startsWith("-")
                && !word.matches("(?s).*\\.(?!sh$|py$)\\p{Alpha}[^/]*")
                && candidates(word, shell).findAny().isPresent();
    }

    private static Optional<String> findOther(String name, Shell shell) {
        return candidates(name, shell)
                .filter(path -> !isOurs(path))
                .map(Path::toString)
                .findFirst();
    }

    private static Stream<Path> candidates(String name, Shell shell) {
        Stream<String> folders = name.contains("/")
                ? Stream.of("")
                : Arrays.stream(shell.variable("PATH").orElse("/usr/bin:/bin").split(":", -1));
        return folders.map(folder -> shell.resolve(folder).resolve(name))
                .filter(path -> Files.isRegularFile(path) && Files.isExecutable(path));
    }

    private static boolean isOurs(Path program) {
        try {
            return OUR_NAMES.contains(String.valueOf(program.toRealPath().getFileName()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
