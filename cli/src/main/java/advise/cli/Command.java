package advise.cli;

import advise.toolchain.Shell;
import java.io.IOException;
import java.util.List;

/** What follows {@code advise} on a command line. {@link Commands} lists them all. */
interface Command {
    Manual manual();

    /** Takes the words after the command's name, and returns the exit status. */
    int run(List<String> words, Shell shell) throws IOException;

    default boolean asksForHelp(List<String> words) {
        return Arguments.ours(words).stream().anyMatch(word -> word.equals("--help") || word.equals("-h"));
    }
}
