package advise.advisor;

import advise.findings.Blocker;
import advise.findings.LoopFinding;
import advise.flow.Expressions;
import advise.flow.Step;
import advise.model.Expr;
import advise.model.Instruction;
import advise.model.Site;
import advise.profile.Dependence;
import advise.profile.Ref;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Whether a blocked loop and the parallel one within it can change places, so that the parallel one is outside. The nest
 * must be perfect and rectangular, and both ends of every carried dependence must have the inner index, bare, as the same
 * subscript of the same array. Then no dependence leads from one value of that index to another.
 */
final class Interchange {
    private final ObservedLoop outer;
    private final ObservedLoop inner;
    private final int index;
    private final Map<Integer, Expr> addresses = new HashMap<>();

    private Interchange(ObservedLoop outer, ObservedLoop inner, int index) {
        this.outer = outer;
        this.inner = inner;
        this.index = index;
        Stream.concat(
                        inner.graph().steps().flatMap(Step::walk),
                        inner.assignments().map(Instruction.Assign::target))
                .forEach(expr -> {
                    if (expr instanceof Expr.Memory memory) {
                        addresses.put(memory.site(), memory.address());
                    }
                });
    }

    static boolean fits(LoopFinding finding, ObservedLoop outer, ObservedLoop inner) {
        Optional<Counting> counting = inner.counting();
        Optional<Expr> start = counting.flatMap(counted -> CanonicalForm.start(inner, counted));
        if (start.isEmpty()
                || outer.counting()
                        .flatMap(own -> CanonicalForm.start(outer, own))
                        .isEmpty()) {
            return false;
        }
        var nest = new Interchange(
                outer, inner, Expressions.variable(counting.orElseThrow().index()));
        return outer.invariants().holds(start.get())
                && outer.invariants().holds(counting.get().plain().orElseThrow().right())
                && nest.isPerfect()
                && finding.judgement().blockers().stream().allMatch(nest::isOnArray)
                && outer.observed().dependences().stream()
                        .filter(Dependence::carried)
                        .allMatch(nest::keepsIndex);
    }

    /** Outside the inner loop there are only the two loops' own clauses. */
    private boolean isPerfect() {
        int outerIndex = Expressions.variable(outer.counting().orElseThrow().index());
        return outer.function()
                .steps(outer.graph().blocks().stream()
                        .filter(block -> !inner.graph().blocks().contains(block)
                                && !outer.model().tests().contains(block))
                        .toList())
                .allMatch(step -> step.assigns() == index || step.assigns() == outerIndex);
    }

    /** A local scalar is not traced, so it blocks without a recorded dependence. */
    private boolean isOnArray(Blocker blocker) {
        return blocker.kind().isDependence()
                && outer.observed().dependences().stream()
                        .filter(Dependence::carried)
                        .map(dependence -> outer.program().profile().program().site(dependence.to()))
                        .anyMatch(site -> site.name().equals(blocker.subject()));
    }

    private boolean keepsIndex(Dependence dependence) {
        List<Expr> from = path(dependence.from());
        List<Expr> to = path(dependence.to());
        if (from.isEmpty() || from.size() != to.size() || !sameArray(from.get(0), to.get(0))) {
            return false;
        }
        for (int i = 1; i < from.size(); i++) {
            if (isIndex(from.get(i)) && isIndex(to.get(i))) {
                return true;
            }
        }
        return false;
    }

    private boolean sameArray(Expr one, Expr other) {
        return outer.invariants().term(one).isPresent()
                && outer.invariants().term(one).equals(outer.invariants().term(other));
    }

    private boolean isIndex(Expr subscript) {
        return Expressions.variable(Expressions.unconverted(subscript)) == index;
    }

    /** The array and then its subscripts; empty for an access that is not the inner loop's own. */
    private List<Expr> path(Ref site) {
        List<Expr> path = new ArrayList<>();
        Expr rest = inner.owns(site) && isSubscripted(site) ? addresses.get(site.index()) : null;
        while (rest instanceof Expr.Element element) {
            path.add(0, element.index());
            rest = element.base() instanceof Expr.Memory row && row.address() instanceof Expr.Element
                    ? row.address()
                    : element.base();
        }
        if (rest != null) {
            path.add(0, rest);
        }
        return path;
    }

    /** The model does not tell two subscripts from two offsets into one row, which add up. */
    private boolean isSubscripted(Ref ref) {
        Site site = inner.program().profile().program().site(ref);
        return inner.program()
                .sources()
                .textAt(inner.function().unit(), site.place())
                .filter(text -> text.startsWith(site.name() + "["))
                .isPresent();
    }
}
