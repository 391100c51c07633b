package advise.analysis.symbolic;

import advise.analysis.effects.Code;
import advise.analysis.effects.Effects;
import advise.analysis.effects.Spot;
import advise.analysis.effects.Summary;
import advise.analysis.effects.Touch;
import advise.analysis.pointers.StoreSet;
import advise.model.Unit;
import advise.model.Variable;
import advise.profile.Ref;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** What walks need to know of the program's regions, found once for all of them. */
public final class Shapes {
    private static final int TINY = 16;

    /** What a summary writes and reads. It equals only itself. */
    static final class Footprint {
        private final Writes.Batch writes;
        private final StoreSet reads;

        Footprint(Set<Touch> touches) {
            writes = Writes.Batch.of(touches.stream());
            reads = StoreSet.union(
                    touches.stream().filter(touch -> !touch.write()).map(Touch::objects));
        }

        Writes.Batch writes() {
            return writes;
        }

        StoreSet reads() {
            return reads;
        }
    }

    private final Effects effects;
    private final StoreSet everything;
    private final boolean signedWraps;
    private final Map<Ref, RegionShape> shapes = new HashMap<>();
    private final IdentityHashMap<Map<Touch, Spot>, Footprint> footprints = new IdentityHashMap<>();
    private final Map<Ref, Set<String>> locals = new HashMap<>();

    public Shapes(Effects effects) {
        this.effects = effects;
        everything = effects.pointsTo().matching(store -> true);
        signedWraps = effects.pointsTo().program().units().stream()
                .anyMatch(unit -> unit.compilation().wrapsSignedIntegers());
    }

    public Effects effects() {
        return effects;
    }

    StoreSet everything() {
        return everything;
    }

    boolean signedWraps() {
        return signedWraps;
    }

    RegionShape of(Code code, int region) {
        return shapes.computeIfAbsent(code.ref().sibling(region), key -> new RegionShape(effects, code, region));
    }

    Footprint writesOf(Summary summary) {
        return footprints.computeIfAbsent(summary.touches(), touches -> new Footprint(touches.keySet()));
    }

    /** Whether a function is worth entering for its result alone, as an accessor is. */
    boolean isTiny(Code code) {
        return code.graph().loops().isEmpty()
                && code.actions(code.graph().blocks()).limit(TINY + 1).count() <= TINY;
    }

    boolean hasLocal(Ref function, String name) {
        Unit unit = effects.pointsTo().program().unit(function);
        return locals.computeIfAbsent(
                        function,
                        key -> unit.variables().stream()
                                .filter(variable -> unit.encloses(function.index(), variable.region()))
                                .map(Variable::name)
                                .collect(Collectors.toSet()))
                .contains(name);
    }
}
