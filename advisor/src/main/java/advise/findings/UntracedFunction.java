package advise.findings;

/** A function that was compiled without tracing, and why. Its loops are in no finding. */
public record UntracedFunction(String name, Location location, String reason) {}
