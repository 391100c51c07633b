package advise.advisor;

import advise.findings.Blocker;
import advise.findings.Caveat;
import advise.findings.Edit;
import advise.findings.Location;
import advise.findings.Reducer;
import advise.findings.Role;
import advise.findings.VariableRole;
import advise.flow.Expressions;
import advise.flow.Relay;
import advise.flow.Step;
import advise.model.Expr;
import advise.model.Type;
import advise.model.Variable;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * The runtime does not trace local scalars, so data flow decides them. One that a loop assigns must be private,
 * lastprivate, a reduction or linear.
 */
final class ScalarRule implements Rule {
    @Override
    public void apply(ObservedLoop loop, Notes notes) {
        Map<Integer, Integer> exposed = loop.assignment().exposedReads();
        loop.graph().assigned().forEach(index -> {
            Variable variable = loop.function().variable(index);
            var scalar = new Expr.Scalar(variable.type(), index);
            if (!variable.inMemory()
                    && variable.storage() != Variable.Storage.TEMPORARY
                    && !loop.graph().declares(index)
                    && !loop.isIndex(scalar)) {
                judge(loop, scalar, Optional.ofNullable(exposed.get(index)), notes);
            }
        });
    }

    private static void judge(ObservedLoop loop, Expr.Scalar scalar, Optional<Integer> exposedRead, Notes notes) {
        int variable = scalar.variable();
        String name = loop.function().variable(variable).name();
        if (exposedRead.isEmpty() && (!loop.liveAfter(variable) || loop.alwaysAssigns(variable))) {
            Role role = loop.liveAfter(variable) ? Role.LASTPRIVATE : Role.PRIVATE;
            notes.clause(VariableRole.of(name, role));
            notes.claim(variable, role);
            return;
        }
        Optional<Reducer> reducer = reducer(loop, scalar);
        if (reducer.isPresent()) {
            notes.clause(VariableRole.reduction(name, reducer.get()));
            notes.claim(variable, Role.REDUCTION);
            if (reducer.get().isLogical()
                    && !(loop.alwaysAssigns(variable) && loop.neverEmpty())
                    && !isFlag(loop.function(), scalar)) {
                notes.edit(Edit.of(Edit.Kind.TRUTH_VALUE, name));
            }
            if (exposedRead.isPresent()) {
                Accumulator.caveat(reducer.get(), scalar.type()).ifPresent(kind -> notes.caveat(kind, name));
            }
        } else if (loop.inductions().step(scalar).isPresent()) {
            Clauses.give(loop.inductions().role(scalar), notes);
            notes.claim(variable, Role.LINEAR);
        } else {
            carry(loop, variable, exposedRead, notes);
        }
    }

    /** The one operator with which the loop accumulates into the variable, if it has no other use for it. */
    private static Optional<Reducer> reducer(ObservedLoop loop, Expr.Scalar scalar) {
        ObservedFunction function = loop.function();
        return Relay.newValues(loop.graph(), function.stretches(), function.liveness(), scalar)
                .flatMap(new Accumulator(function.values(), scalar, isFlag(function, scalar))::reducer);
    }

    /** Whether the variable is only ever 0 or 1. A reduction with {@code ||} would turn a first value of -1 into 1. */
    private static boolean isFlag(ObservedFunction function, Expr.Scalar scalar) {
        return scalar.type() == Type.BOOL
                || (function.variable(scalar.variable()).storage() == Variable.Storage.LOCAL
                        && function.definitions(scalar.variable()).stream()
                                .flatMap(step -> step.evaluates().stream())
                                .allMatch(Expressions::isTruthValue));
    }

    private static void carry(ObservedLoop loop, int variable, Optional<Integer> exposedRead, Notes notes) {
        ObservedFunction function = loop.function();
        String name = function.variable(variable).name();
        OptionalInt lastWrite = function.steps(
                        loop.graph().blocks().stream().filter(function::ran).toList())
                .filter(step -> step.assigns() == variable)
                .mapToInt(Step::statement)
                .max();
        if (lastWrite.isEmpty()) {
            notes.caveat(Caveat.Kind.ASSIGNMENT_NOT_RUN, name);
            return;
        }
        Location from = function.locateStatement(lastWrite.getAsInt());
        Location to = exposedRead.map(function::locateStatement).orElse(from);
        notes.block(new Blocker(exposedRead.isPresent() ? Blocker.Kind.RAW : Blocker.Kind.WAW, name, from, to, 1));
    }
}
