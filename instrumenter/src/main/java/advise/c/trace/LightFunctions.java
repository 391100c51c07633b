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

    /** Starts from all that could be, so that a recursion stays. */
    static Set<Integer> of(Lowered lowered, Shapes shapes) {
        var functions = new LightFunctions(lowered, shapes);
        lowered.functions().stream()
                .filter(functions::couldBeLight)
                .forEach(function -> functions.light.add(function.region()));
        boolean shrunk = true;
        while (shrunk) {
            shrunk = false;
            for (Lowered.Routine function : lowered.functions()) {
                shrunk |= functions.light.contains(function.region())
                        && function.probes().stream().anyMatch(functions::asksForFrame)
                        && functions.light.remove(function.region());
            }
        }
        return functions.light;
    }

    private boolean couldBeLight(Lowered.Routine function) {
        return shapes.isQuiet(function.region())
                && shapes.hasFrame(function.region())
                && !(function.definition().symbol().type().result() instanceof CType.VoidType);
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
