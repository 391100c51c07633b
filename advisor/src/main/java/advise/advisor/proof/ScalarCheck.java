package advise.advisor.proof;

import advise.analysis.algebra.Fact;
import advise.analysis.algebra.Poly;
import advise.analysis.effects.Code;
import advise.analysis.effects.Spot;
import advise.analysis.symbolic.Nest;
import advise.analysis.symbolic.Trace;
import advise.findings.Doubt;
import advise.findings.Role;
import advise.flow.DefiniteAssignment;
import advise.flow.Expressions;
import advise.flow.LoopGraph;
import advise.flow.Step;
import advise.model.Expr;
import advise.model.Type;
import advise.model.Unit;
import advise.model.Variable;
import java.util.BitSet;
import java.util.List;
import java.util.Map;

/**
 * Confirms the count of a loop and the roles of its variables outside memory. Data flow gave those roles, but it took
 * from the runs which values are invariant, which inner loops iterate, and which assignments do not happen.
 */
record ScalarCheck(Attempt attempt, Claims claims) {
    void check() {
        Trace.Iteration iteration = attempt.trace.iteration().orElseThrow();
        if (!iteration.counted()) {
            attempt.doubt(Doubt.at(Doubt.Kind.COUNT, "", attempt.location(), false));
        }
        LoopGraph loop = attempt.loop();
        var assignment = new DefiniteAssignment(loop, this::iterates);
        Map<Integer, Integer> exposed = assignment.exposedReads();
        BitSet always = assignment.byEveryIteration();
        loop.assigned().forEach(index -> {
            Variable variable = attempt.trace.code().unit().variables().get(index);
            Role role = claims.scalars().get(index);
            if (role == Role.REDUCTION && variable.type() != Type.BOOL) {
                pinFlag(index);
            }
            if (variable.inMemory()
                    || variable.storage() == Variable.Storage.TEMPORARY
                    || loop.declares(index)
                    || role == Role.REDUCTION) {
                return;
            }
            boolean holds = role == null
                    ? claims.carried().contains(variable.name())
                    : switch (role) {
                        case PRIVATE -> !exposed.containsKey(index);
                        case LASTPRIVATE -> !exposed.containsKey(index) && always.get(index);
                        default -> iteration.linearScalars().contains(index);
                    };
            if (!holds) {
                attempt.doubt(
                        role == Role.LINEAR ? Doubt.Kind.COUNT : Doubt.Kind.CARRIED_SCALAR,
                        assignment(index, variable));
            }
        });
    }

    /** A variable is a flag, which {@code ||} may reduce, only while the macros that it is set to are 0 or 1. */
    private void pinFlag(int index) {
        Code code = attempt.trace.code();
        List<Step> definitions = code.actions(code.graph().blocks())
                .map(Code.Action::step)
                .filter(step -> step.assigns() == index)
                .toList();
        if (definitions.stream().flatMap(step -> step.evaluates().stream()).allMatch(Expressions::isTruthValue)) {
            definitions.forEach(step -> step.evaluates().stream()
                    .map(Expressions::unconverted)
                    .filter(Expr.Constant.class::isInstance)
                    .flatMap(Expressions::macros)
                    .filter(macro -> !Expressions.macroName(macro).orElseThrow().matches("(?i)true|false"))
                    .forEach(macro -> attempt.pin(macro, step.statement())));
        }
    }

    private boolean iterates(LoopGraph inner) {
        Nest nest = attempt.trace.innerLoops().get(inner.region());
        return nest != null
                && nest.trips()
                        .filter(trips ->
                                attempt.tests.prover().provesAlways(nest.facts(), Fact.atMost(Poly.ONE, trips)))
                        .isPresent();
    }

    private Spot assignment(int index, Variable variable) {
        Code code = attempt.trace.code();
        return attempt.loop().blocks().stream()
                .flatMap(block -> code.actions(block).stream()
                        .filter(action -> action.step().assigns() == index)
                        .map(action -> new Spot(
                                code.ref(),
                                block,
                                code.unit()
                                        .statements()
                                        .get(action.step().statement())
                                        .place(),
                                variable.name(),
                                Unit.NONE)))
                .findFirst()
                .orElseThrow();
    }
}
