package advise.cost;

import advise.model.Block;
import advise.model.Counter;
import advise.model.Region;
import advise.model.Unit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Estimates the cycles that optimized code spends for each count of a counter.
 *
 * <p>A processor overlaps whatever is independent, so the code of one counter takes the time of its throughput. Where
 * it runs over and over, in a loop or a function, it takes at least the latency of the longest chain that leads from
 * one run into the next.
 */
public final class Costs {
    private final Unit unit;
    private final Map<Integer, List<Block>> code = new HashMap<>();
    private final Set<Integer> tests = new HashSet<>();
    private final Set<Integer> repeated = new HashSet<>();

    private Costs(Unit unit) {
        this.unit = unit;
    }

    /** The unit's counters with their costs. */
    public static List<Counter> of(Unit unit) {
        Costs costs = new Costs(unit);
        for (Region region : unit.regions()) {
            if (region instanceof Region.Function function) {
                costs.collect(function.blocks());
            }
        }
        return IntStream.range(0, unit.counters().size())
                .mapToObj(counter -> new Counter(unit.counters().get(counter).region(), costs.cycles(counter)))
                .toList();
    }

    /** A loop's test shares the counter before the loop, but runs about as often as the body. */
    private void collect(List<Block> blocks) {
        repeated.add(blocks.get(0).counter());
        for (int index = 0; index < blocks.size(); index++) {
            Block block = blocks.get(index);
            int counter = block.counter();
            if (unit.regions().get(block.region()) instanceof Region.Loop loop) {
                int body = blocks.get(loop.body()).counter();
                repeated.add(body);
                counter = unit.counters().get(counter).region() == block.region() ? counter : body;
                if (block.branch() != null && loop.tests().contains(index)) {
                    tests.add(block.branch().statement());
                }
            }
            code.computeIfAbsent(counter, key -> new ArrayList<>()).add(block);
        }
    }

    private int cycles(int counter) {
        List<Block> blocks = code.getOrDefault(counter, List.of());
        Pipeline pipeline = new Pipeline(unit, tests);
        blocks.forEach(pipeline::run);
        double cycles = pipeline.issued();
        if (repeated.contains(counter)) {
            // The second run still waits for work that is done only once.
            blocks.forEach(pipeline::run);
            Map<Object, Double> before = pipeline.readiness();
            blocks.forEach(pipeline::run);
            cycles = Math.max(Math.max(1, cycles), pipeline.delaySince(before));
        }
        return (int) Math.round(cycles);
    }
}
