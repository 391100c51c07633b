package advise.flow;

import advise.model.Region;
import advise.model.Unit;
import advise.model.Variable;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * The named variables outside memory for which the path taken decides whether a value crosses iterations: in some
 * loop, one path reads the variable before assigning it and another assigns it before reading it. The two paths often
 * exclude each other in ways that only a run shows, so the front end has these variables traced. So it has those
 * that only some iterations overwrite: a run shows whether any later one reads the new value, and how much later.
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
        BitSet leftToDataFlow = new DefiniteOverwrite(loop).byEveryIteration();
        // A variable that a branch tests is most often an extreme, which is a reduction and too hot to trace.
        loop.blocks().stream()
                .flatMap(block -> Stream.ofNullable(loop.function().block(block).branch()))
                .flatMapToInt(branch -> Step.of(branch).reads())
                .forEach(leftToDataFlow::set);
        new DefiniteMention(loop).forEachStep((step, mentioned) -> {
            int variable = step.assigns();
            if (readFirst.contains(variable)
                    && !(mentioned.get(variable) && leftToDataFlow.get(variable))
                    && overwrites(step)
                    && !loop.declares(variable)) {
                ambiguous.add(variable);
            }
        });
        return ambiguous;
    }

    private static boolean overwrites(Step step) {
        return step.reads().noneMatch(read -> read == step.assigns());
    }

    /** The variables that every path so far has assigned without regard to their old values. */
    private static final class DefiniteOverwrite extends DefiniteAssignment {
        DefiniteOverwrite(LoopGraph loop) {
            super(loop, inner -> false);
        }

        @Override
        void generate(Step step, BitSet fact) {
            if (overwrites(step)) {
                super.generate(step, fact);
            }
        }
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
