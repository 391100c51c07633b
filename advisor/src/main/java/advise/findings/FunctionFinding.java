package advise.findings;

/** A function that ran, and what it cost. */
public record FunctionFinding(String name, Location location, Share share) {}
