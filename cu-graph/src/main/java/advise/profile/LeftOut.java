package advise.profile;

/**
 * A run that was not merged, because a newer run has other code.
 *
 * @param changedFile the absolute path of a source file that differs
 */
public record LeftOut(Run run, String changedFile) {}
