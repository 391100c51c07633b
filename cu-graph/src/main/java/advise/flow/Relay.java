package advise.flow;

import advise.model.Expr;
import advise.model.Instruction;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * How a loop hands the value of a local scalar on, as in {@code t = s; for (...) t += x; s = t;}. Its carriers are the
 * variable and the others of its type that are computed from a carrier. The fact at a point is which carriers hold the
 * newest value.
 */
public final class Relay implements Analysis<Set<Expr>> {
    private final Stretches stretches;
    private final Expr.Scalar variable;
    private final Set<Expr> carriers = new HashSet<>();

    /** Facts only shrink, so a read that is stale at any time during solving is stale in the solution. */
    private boolean readsStaleValue;

    private Relay(Stretches stretches, Expr.Scalar variable, List<Instruction.Assign> assignments) {
        this.stretches = stretches;
        this.variable = variable;
        List<Expr> found = List.of(variable);
        while (carriers.addAll(found)) {
            found = assignments.stream()
                    .filter(assignment -> !carriersIn(assignment.value()).isEmpty())
                    .map(Instruction.Assign::target)
                    .filter(target -> target instanceof Expr.Scalar && target.type() == variable.type())
                    .toList();
        }
    }

    /**
     * The new values that the carriers get, each in terms of the variable, if every iteration hands the value along
     * one chain back to the variable and has no other use for it.
     */
    public static Optional<List<Expr>> newValues(
            LoopGraph loop, Stretches stretches, Liveness liveness, Expr.Scalar variable) {
        List<Instruction.Assign> assignments =
                stretches.assignments(loop.blocks()).toList();
        var relay = new Relay(stretches, variable, assignments);
        if (stretches.of(loop.blocks()).anyMatch(relay::hasOtherUse)
                || (relay.carriers.size() > 1 && !relay.comesBack(loop, liveness))) {
            return Optional.empty();
        }
        Map<Integer, Expr> renaming =
                relay.carriers.stream().collect(Collectors.toMap(Expressions::variable, carrier -> variable));
        return Optional.of(assignments.stream()
                .filter(relay::feedsCarrier)
                .map(assignment -> Expressions.substitute(assignment.value(), renaming))
                .toList());
    }

    private boolean hasOtherUse(Stretch stretch) {
        Stream<Expr> elsewhere = stretch.assignments().stream()
                .filter(assignment -> !feedsCarrier(assignment))
                .flatMap(assignment -> Stream.of(assignment.target(), assignment.value()));
        return Stream.concat(elsewhere, stretch.otherUses().stream())
                .anyMatch(expr -> !carriersIn(expr).isEmpty());
    }

    private boolean comesBack(LoopGraph loop, Liveness liveness) {
        return carriers.stream()
                        .filter(carrier -> !carrier.equals(variable))
                        .noneMatch(carrier -> liveness.after(loop).get(Expressions.variable(carrier)))
                && loop.afterIteration(this).orElse(Set.of()).contains(variable)
                && !readsStaleValue;
    }

    private boolean feedsCarrier(Instruction.Assign assignment) {
        return isCarrier(assignment.target());
    }

    private boolean isCarrier(Expr expr) {
        return expr instanceof Expr.Scalar && carriers.contains(expr);
    }

    private List<Expr> carriersIn(Expr expr) {
        return expr.walk().filter(this::isCarrier).toList();
    }

    @Override
    public Set<Expr> boundary() {
        return Set.of(variable);
    }

    @Override
    public Set<Expr> meet(Set<Expr> one, Set<Expr> other) {
        return one.stream().filter(other::contains).collect(Collectors.toSet());
    }

    @Override
    public Set<Expr> transfer(int block, Set<Expr> before) {
        Set<Expr> newest = new HashSet<>(before);
        for (Stretch stretch : stretches.of(block)) {
            List<Instruction.Assign> moves =
                    stretch.assignments().stream().filter(this::feedsCarrier).toList();
            readsStaleValue |= !moves.stream().allMatch(move -> newest.containsAll(carriersIn(move.value())));
            moves.forEach(move -> newest.add(move.target()));
            List<Instruction.Assign> updates =
                    moves.stream().filter(move -> !isCarrier(move.value())).toList();
            updates.forEach(update -> newest.retainAll(Set.of(update.target())));
        }
        return newest;
    }
}
