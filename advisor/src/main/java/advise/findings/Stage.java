package advise.findings;

import java.util.List;

/**
 * One stage of a pipeline. Each works on another iteration, and hands it on in order.
 *
 * @param share of the loop's work
 * @param replicable whether it can work on several iterations at once
 * @param receives the data that earlier stages hand to it
 * @param orderedBy the data and the calls through which it depends on itself in earlier iterations
 */
public record Stage(List<Span> code, double share, boolean replicable, List<String> receives, List<String> orderedBy) {}
