package advise.profile;

import java.util.List;

/**
 * What it takes to build and start a run's program again, beside its arguments.
 *
 * @param directory where the process started
 * @param input what its standard input was, as the kernel names it: a path, or such as {@code pipe:[12]}
 * @param link the words that the link recorded in the program; none if {@code advise} did not link it
 */
public record Launch(String directory, String input, List<String> link) {}
