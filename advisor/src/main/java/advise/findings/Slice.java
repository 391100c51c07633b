package advise.findings;

import java.util.List;

/**
 * A function or a loop, as reached by one way from the top.
 *
 * @param share of the program's time; at least that of the children together
 * @param children its loops and callees, widest first
 */
public record Slice(boolean loop, String function, Location location, double share, List<Slice> children) {}
