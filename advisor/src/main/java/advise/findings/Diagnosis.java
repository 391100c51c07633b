package advise.findings;

import java.util.List;

/**
 * How a loop's blockers are reached, and what to do about the loop.
 *
 * @param trails one for each blocker, in their order
 * @param steps the most promising first
 */
public record Diagnosis(LoopFinding loop, List<Trail> trails, List<NextStep> steps) {
    /** The calls that lead from the loop to each end of a blocker, outermost first; none for the loop's own code. */
    public record Trail(Blocker blocker, List<CallSite> fromCalls, List<CallSite> toCalls) {}
}
