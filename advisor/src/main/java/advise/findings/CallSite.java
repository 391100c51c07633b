package advise.findings;

/**
 * A call in the source that ran.
 *
 * @param share of the program's time, spent in its instances
 */
public record CallSite(Location location, String caller, Definition callee, long count, double share) {}
