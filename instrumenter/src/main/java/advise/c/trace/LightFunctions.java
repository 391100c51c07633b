package advise.c.trace;

import static advise.model.Unit.NONE;

import advise.c.lower.Lowered;
import advise.c.lower.Probe;
import advise.c.syntax.CType;
import advise.model.Callee;
import java.util.HashSet;
import java.util.Set;

/**
 * Finds the quiet functions that need no frame when quiet code calls them, because no hook of theirs asks for one. They
 * return a value, and so are no signal handlers.
 */
final class LightFunctions {
    private final Lowered lowered;
    private final Shapes shapes;
    private final Set<Integer> light = new HashSet<>();

    private LightFunctions(Lowered lowered, Shapes shapes) {
        this.lowered = lowered;
        this.shapes = shapes;
    }

    /** Grows from the functions that call nothing, so none is recursive. */
    static Set<Integer> of(Lowered lowered, Shapes shapes) {
        var functions = new LightFunctions(lowered, shapes);
        boolean grown = true;
        while (grown) {
            grown = false;
            for (Lowered.Routine function : lowered.functions()) {
                grown |= functions.isNewlyLight(function) && functions.light.add(function.region());
            }
        }
        return functions.light;
    }

    private boolean isNewlyLight(Lowered.Routine function) {
        return !light.contains(function.region())
                && shapes.isQuiet(function.region())
                && shapes.hasFrame(function.region())
                && !(function.definition().symbol().type().result() instanceof CType.VoidType)
                && function.probes().stream().noneMatch(this::asksForFrame);
    }

    private boolean asksForFrame(Probe probe) {
        if (probe instanceof Probe.Direct direct) {
            Callee callee = lowered.unit().calls().get(direct.call()).callee();
            return !shapes.staysInside(callee) && !light.contains(callee.region());
        } else if (probe instanceof Probe.Loop loop) {
            return shapes.batch(loop.region()).isEmpty();
        } else if (probe instanceof Probe.Jump jump) {
            return !shapes.leavesBatch(jump);
        } else if (probe instanceof Probe.Landing landing) {
            return landing.region() != NONE || landing.loop() != NONE;
        }
        return probe instanceof Probe.GotoLoop || probe instanceof Probe.Replacing;
    }
}
