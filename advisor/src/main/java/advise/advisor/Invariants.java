package advise.advisor;

import advise.flow.CallGraph;
import advise.flow.Step;
import advise.flow.Values;
import advise.model.Expr;
import advise.model.Unit;
import advise.profile.Part;
import advise.profile.Ref;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Which values stay the same throughout a loop: its code never assigns them, and no run changed the memory they read. */
final class Invariants {
    private final ObservedLoop loop;
    private final Values values;
    private final Set<Expr> storedAddresses;
    private final Set<Integer> changedSites = new HashSet<>();
    private final Set<Integer> statementsWithChangedCalls = new HashSet<>();

    /** Variables that each iteration gives the same value before it reads them, as in {@code int n = image->width}. */
    private final Set<Integer> recomputed = new HashSet<>();

    Invariants(ObservedLoop loop) {
        this.loop = loop;
        values = loop.function().values();
        storedAddresses = loop.assignments()
                .flatMap(assignment -> assignment.target().operands().stream())
                .map(values::normal)
                .collect(Collectors.toSet());
        Set<Integer> loads = loop.graph()
                .steps()
                .flatMap(Step::walk)
                .filter(Expr.Memory.class::isInstance)
                .map(load -> ((Expr.Memory) load).site())
                .collect(Collectors.toSet());
        loop.dependencesInNest().forEach(dependence -> {
            switch (dependence.kind()) {
                case RAW -> noteChanged(dependence.to(), dependence.toPart(), loads);
                case WAR -> noteChanged(dependence.from(), dependence.fromPart(), loads);
                case WAW -> {}
            }
        });
        findRecomputed();
    }

    /** Takes the scalars in source order, so that one may be computed from an earlier one. */
    private void findRecomputed() {
        Set<Integer> exposed = loop.assignment().exposedReads().keySet();
        loop.graph()
                .steps()
                .filter(step -> step.assigns() != Unit.NONE && !step.evaluates().isEmpty())
                .sorted(Comparator.comparingInt(Step::statement))
                .collect(Collectors.groupingBy(Step::assigns, LinkedHashMap::new, Collectors.toList()))
                .forEach((variable, steps) -> {
                    if (steps.size() == 1
                            && !exposed.contains(variable)
                            && steps.get(0).evaluates().stream().allMatch(this::holds)) {
                        recomputed.add(variable);
                    }
                });
    }

    private void noteChanged(Ref read, Part part, Set<Integer> loads) {
        if (part.kind() == Part.Kind.CALL && part.index() != Unit.NONE) {
            statementsWithChangedCalls.add(
                    loop.function().unit().calls().get(part.index()).statement());
        } else if (loop.owns(read) && loads.contains(read.index())) {
            changedSites.add(read.index());
        } else if (part.kind() == Part.Kind.STATEMENT) {
            statementsWithChangedCalls.add(part.index());
        }
    }

    boolean holds(Expr expr) {
        return expr.walk().allMatch(this::holdsGivenOperands);
    }

    /** The normal form of an invariant expression. */
    Optional<Expr> term(Expr expr) {
        return holds(expr) ? Optional.of(values.normal(expr)) : Optional.empty();
    }

    private boolean holdsGivenOperands(Expr expr) {
        if (expr instanceof Expr.Scalar scalar) {
            return !loop.graph().assigns(scalar.variable()) || recomputed.contains(scalar.variable());
        }
        if (expr instanceof Expr.AddressOf address) {
            return !(loop.graph().declares(address.variable())
                    && CallGraph.automatic(loop.function().variable(address.variable())));
        }
        if (expr instanceof Expr.Memory memory) {
            return !changedSites.contains(memory.site()) && !storedAddresses.contains(values.normal(memory.address()));
        }
        return !(expr instanceof Expr.Invoke invoke) || sameResult(invoke);
    }

    /** The reads of a call within an inner loop cannot be told from that loop's other reads. */
    private boolean sameResult(Expr.Invoke invoke) {
        Unit unit = loop.function().unit();
        int statement = unit.calls().get(invoke.call()).statement();
        return !values.may(invoke, CallGraph.Trait.WRITES)
                && unit.statements().get(statement).region() == loop.graph().region()
                && !statementsWithChangedCalls.contains(statement);
    }
}
