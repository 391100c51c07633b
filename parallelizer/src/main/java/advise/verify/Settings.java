package advise.verify;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * What the user has said about a verification. Paths are absolute.
 *
 * @param build a shell command in place of the recorded build
 * @param run a shell command in place of the program and its arguments
 * @param arguments in place of the recorded ones
 * @param input the standard input, in place of the recorded one
 * @param copied further files and folders that the program needs
 * @param outputs the files to compare; none means all that the serial program writes repeatably
 * @param seconds the time limit of each run
 */
public record Settings(
        Optional<String> build,
        Optional<String> run,
        Optional<List<String>> arguments,
        Optional<Path> input,
        List<Path> copied,
        List<Path> outputs,
        Tolerance tolerance,
        OptionalInt seconds,
        boolean checksRaces) {
    /** Whether the program runs as it did when it was recorded. */
    boolean repeatsRun() {
        return run.isEmpty() && arguments.isEmpty();
    }
}
