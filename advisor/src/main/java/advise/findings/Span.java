package advise.findings;

/**
 * Some lines of one file.
 *
 * @param call the function that is called there, where a call is meant and not all of the lines; else empty
 */
public record Span(Location start, int endLine, String call) {}
