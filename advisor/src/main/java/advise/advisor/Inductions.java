package advise.advisor;

import advise.findings.Role;
import advise.findings.VariableRole;
import advise.flow.Affine;
import advise.flow.Displacement;
import advise.flow.Expressions;
import advise.flow.Ranges;
import advise.flow.Values;
import advise.model.Expr;
import advise.model.Instruction;
import advise.model.Type;
import advise.model.Unit;
import advise.model.Variable;
import advise.profile.Ref;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The linear variables of a loop: integers and pointers, in memory or not, that every iteration moves by one invariant
 * step. Their value in any iteration follows from its number. A variable is known by the normal form of an access to it.
 */
final class Inductions {
    private final ObservedLoop loop;
    private final Values values;
    private final Map<Expr, List<Instruction.Assign>> assignments;
    private final Map<Expr, Optional<Affine>> steps = new HashMap<>();

    Inductions(ObservedLoop loop) {
        this.loop = loop;
        values = loop.function().values();
        assignments = loop.assignments()
                .filter(assignment -> assignment.target().type().isInteger()
                        || assignment.target().type() == Type.POINTER)
                .collect(Collectors.groupingBy(
                        assignment -> values.normal(assignment.target()), LinkedHashMap::new, Collectors.toList()));
    }

    /** The linear variables that live in memory. */
    List<Expr> inMemory() {
        return assignments.keySet().stream()
                .filter(variable ->
                        variable instanceof Expr.Memory && step(variable).isPresent())
                .toList();
    }

    Optional<Affine> step(Expr variable) {
        return steps.computeIfAbsent(
                variable,
                key -> assignments.containsKey(variable) && onlyStepsChange(variable)
                        ? displacement(variable, loop).map(step -> wrapped(step, variable.type()))
                        : Optional.empty());
    }

    /** The groups of accesses to a variable in memory. */
    List<Group> groups(Expr variable) {
        return loop.groups().holding(stores(variable));
    }

    /** The variable as the source names it. */
    String name(Expr variable) {
        return variable instanceof Expr.Scalar scalar
                ? loop.function().variable(scalar.variable()).name()
                : loop.program()
                        .profile()
                        .program()
                        .site(Collections.min(stores(variable)))
                        .name();
    }

    /** The role of a linear variable, with its step in the source's terms where that takes only names and numbers. */
    VariableRole role(Expr variable) {
        Affine step = step(variable).orElseThrow();
        if (step.equals(Affine.ZERO)) {
            return VariableRole.of(name(variable), Role.FIRSTPRIVATE);
        }
        // clang multiplies the step by the number of the iteration in the type of the step.
        boolean wide = Ranges.bits(variable.type()) == Long.SIZE
                && !loop.function().unit().compilation().isJava();
        List<String> parts = new ArrayList<>();
        for (Map.Entry<Expr, Long> term : step.terms().entrySet()) {
            int named = Expressions.variable(term.getKey());
            if (named == Unit.NONE
                    || loop.graph().declares(named)
                    || loop.graph().assigns(named)
                    || loop.function().variable(named).storage() == Variable.Storage.TEMPORARY
                    || (term.getValue() < 0 && !Ranges.signed(term.getKey().type()))) {
                return VariableRole.linear(name(variable), Optional.empty());
            }
            parts.add((term.getValue() == 1 ? "" : term.getValue() + " * ")
                    + (wide && Ranges.bits(term.getKey().type()) < Long.SIZE ? "(long)" : "")
                    + loop.function().variable(named).name());
        }
        if (step.constant() != 0) {
            parts.add(step.constant() + (wide && parts.isEmpty() && Math.abs(step.constant()) > 1 ? "L" : ""));
        }
        return VariableRole.linear(name(variable), Optional.of(String.join(" + ", parts)));
    }

    private Set<Ref> stores(Expr variable) {
        return assignments.getOrDefault(variable, List.of()).stream()
                .map(assignment -> loop.function().ref().sibling(((Expr.Memory) assignment.target()).site()))
                .collect(Collectors.toSet());
    }

    /** Whether the variable is one object throughout, and changes only by the assignments that are in view. */
    private boolean onlyStepsChange(Expr variable) {
        List<Instruction.Assign> all = assignments.getOrDefault(variable, List.of());
        if (!all.stream().allMatch(assignment -> move(assignment, variable).isPresent())) {
            return false;
        }
        if (variable instanceof Expr.Scalar scalar) {
            return !loop.graph().declares(scalar.variable());
        }
        Set<Ref> stores = stores(variable);
        return stores.stream().noneMatch(store -> store.index() == Unit.NONE)
                && all.stream()
                        .allMatch(store -> loop.invariants()
                                .holds(store.target().operands().get(0)))
                && groups(variable).stream().allMatch(group -> changedOnlyBy(group, stores));
    }

    private boolean changedOnlyBy(Group group, Set<Ref> stores) {
        return !group.isOrdered()
                && group.writes().allMatch(write -> stores.contains(write.site()))
                && (group.isUnaliasedLocal() || !loop.reentered());
    }

    private Optional<Affine> displacement(Expr variable, ObservedLoop within) {
        return Displacement.perIteration(
                within.graph(),
                block -> byBlock(variable, block),
                inner -> byInnerLoop(variable, loop.function().loop(inner.region())));
    }

    private Optional<Affine> byBlock(Expr variable, int block) {
        return assignmentsTo(variable, List.of(block))
                .map(assignment -> move(assignment, variable))
                .reduce(Optional.of(Affine.ZERO), (sum, move) -> sum.flatMap(known -> move.map(known::plus)));
    }

    private Optional<Affine> byInnerLoop(Expr variable, ObservedLoop inner) {
        if (assignmentsTo(variable, inner.graph().blocks()).findAny().isEmpty()) {
            return Optional.of(Affine.ZERO);
        }
        return TripCount.of(inner, loop.invariants())
                .flatMap(trips -> displacement(variable, inner)
                        .map(step -> step.times(trips).orElseGet(() -> Affine.unnamed(List.of(step, trips)))));
    }

    private Stream<Instruction.Assign> assignmentsTo(Expr variable, Collection<Integer> blocks) {
        return loop.function().stretches().assignments(blocks).filter(assignment -> is(assignment.target(), variable));
    }

    private Optional<Affine> move(Instruction.Assign assignment, Expr variable) {
        return Affine.of(
                        assignment.value(),
                        Ranges.bits(variable.type()),
                        part -> is(part, variable)
                                ? Optional.of(variable)
                                : loop.invariants().term(part))
                .map(value -> value.minus(Affine.of(variable)))
                .filter(move -> !move.terms().containsKey(variable));
    }

    private boolean is(Expr expr, Expr variable) {
        return expr.getClass() == variable.getClass() && values.normal(expr).equals(variable);
    }

    /** Adding 255 to a byte is a step of -1. */
    private static Affine wrapped(Affine step, Type type) {
        int unused = Math.max(0, Long.SIZE - Ranges.bits(type));
        return new Affine(step.constant() << unused >> unused, step.terms());
    }
}
