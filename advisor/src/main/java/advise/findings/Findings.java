package advise.findings;

import advise.profile.LeftOut;
import advise.profile.Run;
import java.util.List;
import java.util.OptionalDouble;

/**
 * All that the advisor found in one profile.
 *
 * @param runs oldest first
 * @param leftOut with the changed file as reports show it
 * @param withoutDebugging the Java classes that were compiled without lines or without the names of variables
 * @param functions those that ran, hottest first
 * @param loops hottest first
 * @param threshold the share that functions and loops had to exceed, if any were dropped for that
 */
public record Findings(
        List<Run> runs,
        List<LeftOut> leftOut,
        List<UntracedFunction> untraced,
        List<String> withoutDebugging,
        List<FunctionFinding> functions,
        List<LoopFinding> loops,
        Overlaps overlaps,
        List<AnnotationCheck> annotations,
        OptionalDouble threshold) {
    /** Keeps the functions, loops and tasks that take more than a fraction of the program's time. */
    public Findings above(double share) {
        return new Findings(
                runs,
                leftOut,
                untraced,
                withoutDebugging,
                functions.stream()
                        .filter(function -> function.share().inclusive() > share)
                        .toList(),
                loops.stream().filter(loop -> loop.share().inclusive() > share).toList(),
                overlaps.above(share),
                annotations,
                OptionalDouble.of(share));
    }
}
