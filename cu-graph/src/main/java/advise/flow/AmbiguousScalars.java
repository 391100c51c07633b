package advise.flow;

import advise.model.Region;
import advise.model.Unit;
import advise.model.Variable;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Set;
import java.util.TreeSet;

/**
 * The named variables outside memory for which the path taken decides whether a value crosses iterations: in some
 * loop, one path reads the variable before assigning it and another assigns it before reading it. The two paths often
 * exclude each other in ways that only a run shows, so the front end has these variables traced.
 */
public final class AmbiguousScalars {
    private AmbiguousScalars() {}

    public static Set<Integer> of(Unit unit) {
        Set<Integer> ambiguous = new TreeSet<>();
        for (Region region : unit.regions()) {
            if (region instanceof Region.Function function) {
                var graph = new FunctionGraph(unit, function);
                graph.loops().forEach(loop -> ambiguous.addAll(of(graph.loop(loop))));
            }
        }
        ambiguous.removeIf(variable -> unit.variables().get(variable).storage() == Variable.Storage.TEMPORARY);
        return ambiguous;
    }

    private static Set<Integer> of(LoopGraph loop) {
        Set<Integer> readFirst =
                new DefiniteAssignment(loop, inner -> false).exposedReads().keySet();
        Set<Integer> ambiguous = new HashSet<>();
        new DefiniteMention(loop).forEachStep((step, mentioned) -> {
            int variable = step.assigns();
            if (readFirst.contains(variable)
                    && !mentioned.get(variable)
                    && step.reads().noneMatch(read -> read == variable)
                    && !loop.declares(variable)) {
                ambiguous.add(variable);
            }
        });
        return ambiguous;
    }

    /** The variables that every path so far has read or assigned. */
    private static final class DefiniteMention extends DefiniteAssignment {
        DefiniteMention(LoopGraph loop) {
            super(loop, inner -> false);
        }

        @Override
        void generate(Step step, BitSet fact) {
            step.reads().forEach(fact::set);
            super.generate(step, fact);
        }
    }
}
