package advise.analysis.pointers;

import advise.library.Effect;
import advise.model.Expr;
import advise.profile.Ref;
import java.util.List;
import java.util.Set;

/**
 * A call that may run.
 *
 * @param function the one that holds it
 * @param arguments without the function pointer
 * @param callbacks the functions that a library function among the targets calls
 */
public record CallSite(Ref call, Ref function, List<Expr> arguments, Set<Target> targets, Set<Target> callbacks) {
    /** Whether control may come back here by a jump, as to {@code setjmp}. */
    public boolean returnsTwice() {
        return targets.stream()
                .anyMatch(target -> target instanceof Target.Modelled modelled
                        && (modelled.row().effects().contains(Effect.Flag.SETJMP)
                                || modelled.row().effects().contains(Effect.Flag.SWITCH)));
    }
}
