package advise.findings;

/**
 * A macro whose value in the profiled build a proof needs. Other macros may take any value, as long as a positive one
 * stays positive.
 *
 * @param location a use of the macro, which may be in another file than the loop
 */
public record Premise(String macro, long value, Location location) {}
