package advise.advisor.overlap;

import advise.findings.Advice;
import advise.findings.VariableRole;
import advise.units.Edge;
import advise.units.EffectEdges;
import advise.units.RegionGraph;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What the rules for parallel loops have settled about the dependences that a loop carries.
 *
 * @param copied those that go away when each iteration has its own copy of the data
 * @param handed those that go away when a stage hands on the value of a scalar in memory
 * @param computed those that go away when a linear variable is computed from the number of the iteration
 * @param reduced those of reductions
 * @param counted whether the number of iterations is known at the start, with no jump out
 */
public record LoopTerms(
        Predicate<Edge> copied,
        Predicate<Edge> handed,
        Predicate<Edge> computed,
        Predicate<Edge> reduced,
        boolean counted,
        List<VariableRole> roles,
        Advice advice) {

    /** The edges that remain when iterations overlap, each with its own work storage. */
    public List<Edge> remaining(RegionGraph graph) {
        return shared(graph).filter(handed.negate()).toList();
    }

    /** The data of which those iterations need their own copies. */
    List<String> privateData(Subject subject) {
        return subject.names(subject.graph().edges().stream().filter(copied.or(handed)));
    }

    /** The edges that remain if nothing is handed on. */
    Stream<Edge> shared(RegionGraph graph) {
        return Stream.concat(
                graph.edges().stream().filter(copied.negate()), EffectEdges.acrossIterations(graph).stream());
    }
}
