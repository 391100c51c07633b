package advise.c.trace;

import static advise.model.Unit.NONE;

import advise.c.lower.Lowered;
import advise.c.lower.Probe;
import advise.c.syntax.CType;
import advise.c.syntax.Expression;
import advise.model.Callee;

/** Tells the runtime which call is about to be made. */
record CallHooks(Taps taps, Shapes shapes, Lowered lowered) {

    void insert(Probe.OnCall probe) {
        if (probe instanceof Probe.Direct direct) {
            direct(direct);
        } else if (probe instanceof Probe.Indirect indirect) {
            taps.after(indirect.node().callee(), pointer -> indirect(indirect.call(), pointer));
            resumeOuter(indirect.node(), indirect.call());
        } else if (probe instanceof Probe.Modelled modelled) {
            new LibraryHooks(taps, modelled).insert();
            resumeOuter(modelled.node(), modelled.call());
        } else if (probe instanceof Probe.Resume resume) {
            taps.after(resume.node(), value -> Hooks.inRegion("land", resume.region()));
        } else if (probe instanceof Probe.Opaque opaque) {
            String events = Hooks.sequence(
                    opaque.parallel() ? Hooks.hook("threads") : "", Hooks.hook("outside", Hooks.call(opaque.call())));
            taps.edits.wrap(opaque.range(), "{" + Hooks.statement(events), " }");
        }
    }

    static String indirect(int call, String pointer) {
        return Hooks.hook("indirect", Hooks.call(call), "(void (*)(void))" + pointer);
    }

    /** A variable whose own cleanup, which runs first, announces that of the variable before it. */
    String cleanupGuard(int call) {
        return " const unsigned __advise_cleanup_%d __attribute__((__cleanup__(__advise_%s_later))) = %s;"
                .formatted(call, announcement(call), Hooks.call(call));
    }

    private void direct(Probe.Direct direct) {
        if (!shapes.staysInside(callee(direct.call()))) {
            taps.before(
                    direct.node(),
                    Hooks.hook(announcement(direct.call()), Hooks.call(direct.call())),
                    direct.operand());
            resumeOuter(direct.node(), direct.call());
        }
    }

    /** Only a traced function's return restores the call in whose arguments it stands. */
    private void resumeOuter(Expression.Call node, int call) {
        int outer = lowered.outerCalls().get(call);
        if (outer != NONE
                && callee(call).kind() != Callee.Kind.TRACED
                && !shapes.staysInside(callee(call))
                && !(node.type() instanceof CType.Unknown)) {
            taps.after(node, value -> Hooks.hook("calling", Hooks.call(outer)));
        }
    }

    private String announcement(int call) {
        return callee(call).kind() == Callee.Kind.TRACED ? "calling" : "outside";
    }

    private Callee callee(int call) {
        return lowered.unit().calls().get(call).callee();
    }
}
