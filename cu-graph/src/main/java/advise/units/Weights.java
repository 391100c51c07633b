package advise.units;

import advise.flow.FunctionGraph;
import advise.model.Block;
import advise.model.Region;
import advise.model.Statement;
import advise.model.Unit;
import advise.profile.CallTally;
import advise.profile.Profile;
import advise.profile.Ref;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Gives each piece its work. Calls and inner loops were measured. The region's own work is divided among its steps by
 * their operations and by how often they ran.
 */
final class Weights {
    private final Extents extents;
    private final Profile profile;
    private final FunctionGraph function;
    private final Ref region;
    private final Owners owners;
    private final Map<Cutter.Draft, Double> measured = new HashMap<>();
    private double spent;

    Weights(Extents extents, FunctionGraph function, Ref region, Owners owners) {
        this.extents = extents;
        this.profile = extents.profile();
        this.function = function;
        this.region = region;
        this.owners = owners;
    }

    List<Piece> weigh(List<Cutter.Draft> drafts) {
        owners.calls().forEach((call, evaluating) -> measure(region.sibling(call), evaluating.get(0)));
        double weights =
                drafts.stream().mapToDouble(draft -> draft.weight * runs(draft)).sum();
        double scale = Math.max(0, profile.of(region).exclusiveWork() - spent) / Math.max(1, weights);
        return drafts.stream().map(draft -> piece(draft, scale)).toList();
    }

    private void measure(Ref call, Cutter.Draft owner) {
        CallTally tally = profile.call(call);
        double work = tally.instances() > 0 ? tally.work() : runs(owner) * framelessCost(call);
        spent += tally.spent();
        measured.merge(owner, work + tally.spent(), Double::sum);
    }

    /** A callee without a frame calls nothing, and is taken to cost the same from everywhere. */
    private double framelessCost(Ref call) {
        return extents.calls().definitions(call).stream()
                .filter(callee -> profile.of(callee).tally().instances() == 0)
                .mapToDouble(callee -> {
                    Block entry = ((Region.Function) profile.program().region(callee))
                            .blocks()
                            .get(0);
                    return (double) profile.of(callee).tally().work()
                            / Math.max(1, profile.count(callee.sibling(entry.counter())));
                })
                .max()
                .orElse(0);
    }

    private long runs(Cutter.Draft draft) {
        if (draft.kind == Piece.Kind.LOOP) {
            return profile.of(region.sibling(draft.index)).tally().instances();
        }
        if (draft.kind == Piece.Kind.CALL) {
            Ref call = region.sibling(draft.index);
            if (profile.call(call).instances() > 0 || hasFrame(call)) {
                return profile.call(call).instances();
            }
        }
        return profile.count(region.sibling(function.block(draft.block).counter()));
    }

    private boolean hasFrame(Ref call) {
        return extents.calls().definitions(call).stream()
                .anyMatch(callee -> profile.of(callee).tally().instances() > 0);
    }

    private Piece piece(Cutter.Draft draft, double scale) {
        Unit unit = function.unit();
        Region extent = unit.regions().get(draft.kind == Piece.Kind.LOOP ? draft.index : region.index());
        Statement statement = draft.statement == Unit.NONE
                ? new Statement(extent.place(), draft.kind == Piece.Kind.LOOP ? extent.end() : extent.place(), 0)
                : unit.statements().get(draft.statement);
        double work = draft.kind == Piece.Kind.LOOP
                ? profile.of(region.sibling(draft.index)).tally().work()
                : measured.getOrDefault(draft, 0.0) + scale * draft.weight * runs(draft);
        return new Piece(
                draft.id,
                draft.kind,
                draft.index,
                draft.statement,
                draft.block,
                statement.place(),
                statement.end(),
                runs(draft),
                work,
                draft.reads,
                draft.writes,
                draft.guards);
    }
}
