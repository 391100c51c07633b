package advise.advisor.trust;

import advise.library.Effect;
import advise.model.Instruction;
import advise.model.Type;
import advise.profile.Data;
import advise.profile.Ref;
import java.util.Set;

/** Which objects make up a workspace, and where it was made. */
public record Workspaces(ProfiledCode code) {
    /**
     * The call that made a block for its user: the outermost of those that only hand the allocated pointer up.
     * A profile holds three calls of that chain.
     */
    public Ref construction(Data.Heap heap) {
        Ref call = heap.calls().get(0);
        for (Ref outer : heap.calls().subList(1, heap.calls().size())) {
            if (!returnsPointer(code.functionOfCall(call))) {
                break;
            }
            call = outer;
        }
        return call;
    }

    public boolean returnsPointer(Ref function) {
        return code.function(function).blocks().stream()
                .flatMap(block -> block.instructions().stream())
                .anyMatch(instruction -> instruction instanceof Instruction.Return leave
                        && leave.value() != null
                        && leave.value().type() == Type.POINTER);
    }

    /** Whether a block that a workspace points to is its own: made with it, or grown while the loop ran. */
    public boolean owns(Data workspace, Data part, Ref loop) {
        if (!(part instanceof Data.Heap block)) {
            return false;
        }
        Ref outermost = block.calls().get(block.calls().size() - 1);
        boolean grown = block.calls().stream().anyMatch(code.callsIn(loop)::contains)
                || (block.calls().size() == 3
                        && code.entered(loop, call -> false).contains(code.functionOfCall(outermost)));
        if (grown || !(workspace instanceof Data.Heap whole)) {
            return true;
        }
        Ref made = construction(whole);
        Set<Ref> makers = code.graph().definitions(made).isEmpty()
                ? Set.of(code.functionOfCall(made))
                : Set.copyOf(code.graph().definitions(made));
        return block.calls().contains(made)
                || (!made.equals(whole.calls().get(0))
                        ? makers.contains(code.functionOfCall(outermost))
                        : makers.contains(code.functionOfCall(block.calls().get(0))));
    }

    /** Whether the site only takes a workspace apart: it is in a function of one parameter that frees, or in a call of free. */
    public boolean dismantles(Ref site) {
        Ref function = code.functionOfSite(site);
        int statement = code.program().site(site).statement();
        return code.callsIn(function).stream()
                .filter(call -> code.function(function).parameters().size() == 1
                        || code.program().call(call).statement() == statement)
                .anyMatch(call -> code.leadsTo(call, Effect.Free.class::isInstance));
    }
}
