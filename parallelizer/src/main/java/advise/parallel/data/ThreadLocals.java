package advise.parallel.data;

import advise.findings.Advice;
import advise.findings.Edit;
import advise.findings.Role;
import advise.findings.VariableRole;
import advise.model.Variable;
import advise.parallel.draft.Draft;
import advise.parallel.draft.LoopCode;
import advise.parallel.draft.Slot;
import advise.profile.Ref;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Other threads have their own instance of a thread-local variable. Where the body only names it, they get a pointer to the right one. */
public final class ThreadLocals {
    private ThreadLocals() {}

    /** Returns the variables that are dealt with. */
    public static Set<Ref> share(Advice advice, Draft draft) {
        LoopCode loop = draft.loop();
        Set<Ref> shared = new HashSet<>();
        for (Ref ref : loop.reach().variables().toList()) {
            Variable variable = loop.reach().graph().program().variable(ref);
            if (advice.edits().contains(Edit.of(Edit.Kind.THREAD_LOCAL, variable.name()))
                    && loop.reach()
                            .callees()
                            .variables()
                            .noneMatch(other -> loop.reach()
                                    .graph()
                                    .program()
                                    .variable(other)
                                    .name()
                                    .equals(variable.name()))) {
                loop.scope()
                        .lookup(ref, loop.context().project())
                        .filter(symbol -> Chain.in(loop.statement(), symbol).size()
                                == Chain.in(loop.statement().body(), symbol).size())
                        .ifPresent(symbol -> {
                            String pointer = draft.fresh("shared_" + symbol.name());
                            draft.add(
                                    Slot.BEFORE,
                                    "__typeof__(" + symbol.name() + ") *const " + pointer + " = &" + symbol.name()
                                            + ";");
                            var need = Need.of(
                                    List.of(VariableRole.of(variable.name(), Role.SHARED)),
                                    Route.to(ref, false),
                                    List.of());
                            Holder.ofVariable(symbol, need, loop).replace("(*" + pointer + ")", draft);
                            shared.add(ref);
                        });
            }
        }
        return shared;
    }
}
