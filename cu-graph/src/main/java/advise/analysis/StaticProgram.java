package advise.analysis;

import advise.analysis.dependence.Dependences;
import advise.analysis.dependence.LaterUses;
import advise.analysis.dependence.Whole;
import advise.analysis.effects.Code;
import advise.analysis.effects.Effects;
import advise.analysis.effects.Order;
import advise.analysis.effects.StrayWrites;
import advise.analysis.effects.Touch;
import advise.analysis.pointers.PointsTo;
import advise.flow.CallGraph;
import advise.model.Region;
import advise.model.Unit;
import advise.profile.Program;
import advise.profile.Ref;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The static analysis of one program. Only pointers are analysed at once; all else waits until a region is asked about. */
public final class StaticProgram {
    private final PointsTo pointsTo;
    private final Whole whole;
    private final LaterUses laterUses;
    private final Map<List<Object>, List<MemoryEdge>> edges = new HashMap<>();

    /** {@code ran} accepts the functions that a run entered. */
    public StaticProgram(Program program, Predicate<Ref> ran) {
        pointsTo = new PointsTo(new CallGraph(program), ran);
        whole = new Whole(new Effects(pointsTo));
        laterUses = new LaterUses(whole);
    }

    public PointsTo pointsTo() {
        return pointsTo;
    }

    public LaterUses laterUses() {
        return laterUses;
    }

    /** The accesses of a loop or function, ready for tests; empty if the region is beyond the analysis. */
    public Optional<Dependences> dependences(Ref region) {
        return whole.dependences(region);
    }

    /** What a site may touch. */
    public Stream<Touch> touches(Ref site) {
        Unit unit = pointsTo.program().unit(site);
        int region = unit.regionOfSite(site.index());
        Code code = whole.effects()
                .code(site.sibling(unit.regions().get(region) instanceof Region.Loop loop ? loop.function() : region));
        return code.actions(code.graph().blocks())
                .flatMap(action -> action.items().stream())
                .filter(item -> item.spot().site() == site.index())
                .map(item -> item.touch());
    }

    /** The memory edges of a loop's dependence graph: those between iterations, or those within one. */
    public List<MemoryEdge> edges(Ref loop, boolean carried) {
        return edges.computeIfAbsent(
                List.of(loop, carried),
                key -> dependences(loop)
                        .map(found -> new EdgeSearch(found, carried).edges())
                        .orElse(List.of()));
    }

    /** Where the recursive calls in a function write beyond their own part of a linked structure. */
    public List<StrayWrites.Stray> strayWrites(Ref function) {
        return StrayWrites.of(function, whole.effects());
    }

    /** Whether a call, or one that it leads to, may use a stream or the system. */
    public boolean mayDoIo(Ref call) {
        Effects effects = whole.effects();
        return pointsTo.site(call).flatMap(site -> effects.code(site.function()).call(call.index())).stream()
                .anyMatch(found -> found.orders().stream().anyMatch(order -> order.kind() == Order.Kind.IO)
                        || Effects.entered(found).anyMatch(effects::mayDoIo));
    }
}
