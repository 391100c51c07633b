package advise.findings;

import java.util.List;

/**
 * One loop of the source, however often it was compiled.
 *
 * @param instances how often it was entered
 * @param uncoveredLines its lines with code that no run reached, unless the body never ran at all
 */
public record LoopFinding(
        Location location,
        int endLine,
        String function,
        Share share,
        long instances,
        long iterations,
        List<Integer> uncoveredLines,
        Judgement judgement,
        Prospect prospect,
        LoopAnnotations annotations,
        Evidence evidence,
        Characteristics characteristics) {

    public LoopFinding with(Evidence found) {
        return new LoopFinding(
                location,
                endLine,
                function,
                share,
                instances,
                iterations,
                uncoveredLines,
                judgement.speculating(found),
                prospect,
                annotations,
                found,
                characteristics);
    }
}
