package advise.advisor;

import advise.findings.Blocker;
import advise.findings.Caveat;
import advise.findings.Location;
import advise.flow.CallGraph;
import advise.flow.Step;
import advise.library.Effect;
import advise.library.JdkCalls;
import advise.library.LibraryFunction;
import advise.model.Expr;
import advise.profile.OutsideCall;
import advise.profile.Program;
import advise.profile.Ref;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Calls whose order matters block a loop, and unknown ones leave it undecided, if they ran. */
final class CallRule implements Rule {
    private static final Set<Effect> JUMPS = Set.of(
            Effect.Flag.NORETURN, Effect.Flag.SETJMP, Effect.Flag.LONGJMP, Effect.Flag.LEAVE, Effect.Flag.SWITCH);

    @Override
    public void apply(ObservedLoop loop, Notes notes) {
        Program program = loop.program().profile().program();
        for (OutsideCall call : loop.observed().outsideCalls()) {
            Location place = loop.program()
                    .locate(call.call().unit(), program.call(call.call()).place());
            if (!call.name().equals(JdkCalls.THROW)) {
                kind(call.model()).ifPresent(kind -> notes.block(Blocker.at(kind, call.name(), place)));
            } else if (leaves(call, loop)) {
                notes.block(Blocker.at(Blocker.Kind.EARLY_EXIT, Blocker.EXCEPTION, place));
            }
        }
        loop.function().steps(loop.blocksThatNeverRan()).flatMap(Step::walk).forEach(expr -> {
            if (expr instanceof Expr.Invoke invoke) {
                Ref call = loop.function().ref().sibling(invoke.call());
                CallGraph calls = loop.program().calls();
                if (calls.definitions(call).isEmpty() && kind(calls.model(call)).isPresent()) {
                    notes.caveat(
                            Caveat.Kind.CALL_NOT_RUN,
                            program.call(call).callee().name());
                }
            }
        });
    }

    /** An exception that only left a callee or an inner loop was caught within the iteration. */
    private static boolean leaves(OutsideCall exception, ObservedLoop loop) {
        return exception.call().unit() == loop.function().ref().unit()
                && loop.function().unit().regionOfCall(exception.call().index())
                        == loop.graph().region();
    }

    static boolean has(Optional<LibraryFunction> model, Predicate<Effect> wanted) {
        return model.stream().flatMap(function -> function.effects().stream()).anyMatch(wanted);
    }

    private static Optional<Blocker.Kind> kind(Optional<LibraryFunction> model) {
        if (model.isEmpty()) {
            return Optional.of(Blocker.Kind.UNKNOWN_CALL);
        }
        if (has(model, JUMPS::contains)) {
            return Optional.of(Blocker.Kind.NO_RETURN);
        }
        if (has(model, Effect.Flag.class::isInstance)) {
            return Optional.of(Blocker.Kind.IO);
        }
        return has(model, Effect.State.class::isInstance) ? Optional.of(Blocker.Kind.HIDDEN_STATE) : Optional.empty();
    }
}
