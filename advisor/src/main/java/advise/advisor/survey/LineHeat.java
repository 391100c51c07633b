package advise.advisor.survey;

import advise.findings.Location;
import advise.findings.Share;
import advise.findings.SourceText.Heat;
import advise.flow.Step;
import advise.model.Block;
import advise.model.Place;
import advise.model.Unit;
import advise.profile.Profile;
import advise.profile.Ref;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Spreads the measured work over lines. Calls were measured one by one; the rest of a region's own work is divided
 * among its steps by their operations and by how often they ran.
 */
public final class LineHeat {
    private final Atlas atlas;
    private final Profile profile;
    private final Map<String, Map<Integer, Heat>> files = new HashMap<>();
    private final Map<Ref, Double> libraryWork = new HashMap<>();

    public LineHeat(Atlas atlas) {
        this.atlas = atlas;
        profile = atlas.profile();
        new TreeMap<>(profile.calls()).forEach((call, tally) -> {
            Ref region = call.sibling(profile.program().unit(call).regionOfCall(call.index()));
            libraryWork.merge(region, (double) tally.spent(), Double::sum);
            if (tally.spent() > 0) {
                add(atlas.locateCall(call), atlas.calls().count(call), (double) tally.spent(), (double) tally.spent());
            }
        });
        atlas.regions().forEach(this::addRegion);
    }

    public List<Heat> of(String file) {
        return List.copyOf(files.getOrDefault(file, Map.of()).values());
    }

    private void addRegion(Ref region) {
        Unit unit = profile.program().unit(region);
        List<Block> blocks = unit.functionOf(region.index()).blocks().stream()
                .filter(block -> block.region() == region.index())
                .toList();
        double operations = blocks.stream()
                .mapToDouble(block -> runs(region, block)
                        * Step.of(block).stream()
                                .mapToDouble(LineHeat::operations)
                                .sum())
                .sum();
        double own = Math.max(0, profile.of(region).exclusiveWork() - libraryWork.getOrDefault(region, 0.0));
        for (Block block : blocks) {
            long runs = runs(region, block);
            for (Step step : Step.of(block)) {
                Place place = unit.statements().get(step.statement()).place();
                double work = own * runs * operations(step) / Math.max(1, operations);
                add(atlas.locate(region, place), runs, work, work);
            }
        }
        atlas.calls()
                .certainIn(region)
                .forEach(entry -> add(
                        atlas.locateCall(entry.call()),
                        atlas.calls().count(entry.call()),
                        atlas.calls().work(entry),
                        0));
    }

    private long runs(Ref region, Block block) {
        return profile.count(region.sibling(block.counter()));
    }

    private static double operations(Step step) {
        return (double) step.walk().count();
    }

    private void add(Location place, long runs, double inclusive, double exclusive) {
        files.computeIfAbsent(place.file(), file -> new TreeMap<>())
                .merge(
                        place.line(),
                        new Heat(place.line(), runs, new Share(atlas.share(inclusive), atlas.share(exclusive))),
                        (one, other) -> new Heat(
                                one.line(),
                                Math.max(one.runs(), other.runs()),
                                one.share().plus(other.share())));
    }
}
