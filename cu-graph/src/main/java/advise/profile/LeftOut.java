package advise.profile;

/**
 * A run that was not merged, because a newer run has other code.
 *
 * @param changedFile the absolute path of a source file that differs
 * @param edited whether its text differs, not just the code that other options made of it
 */
public record LeftOut(Run run, String changedFile, boolean edited) {}
