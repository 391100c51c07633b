package advise.advisor.survey;

import advise.findings.Slice;
import advise.model.Region;
import advise.profile.Profile;
import advise.profile.Ref;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Unfolds the call graph into a tree whose widths add up to the program's time. A function is divided among its callers
 * by the work of their calls, and is taken to look the same from each. Calls that close a cycle are dropped, and a
 * function that is reached through a pointer of several targets starts a tree of its own.
 */
public final class TimeTree {
    /** Narrower slices would be invisible even after zooming, and their number grows with every level. */
    private static final double LEAST_SHARE = 0.0005;

    private final Atlas atlas;
    private final Profile profile;
    /** For each region, the work that it passes to each loop and callee directly in it. */
    private final Map<Ref, Map<Ref, Double>> passed = new HashMap<>();

    private final Map<Ref, Double> fromPointers = new LinkedHashMap<>();
    private final Map<Ref, Double> received = new HashMap<>();
    private final Set<Ref> seen = new HashSet<>();
    private final Set<Ref> open = new HashSet<>();
    private final Map<Ref, Double> widths = new HashMap<>();

    private TimeTree(Atlas atlas) {
        this.atlas = atlas;
        profile = atlas.profile();
    }

    public static List<Slice> of(Atlas atlas) {
        var tree = new TimeTree(atlas);
        atlas.regionsThatRan().forEach(tree::link);
        Map<Ref, Double> roots = new LinkedHashMap<>();
        for (Ref function : heaviestFirst(tree.fromPointers)) {
            double work = Math.max(0, tree.fromPointers.getOrDefault(function, 0.0));
            roots.put(function, tree.seen.contains(function) ? work : Math.max(1, work));
            tree.cutCycles(function);
        }
        roots.forEach((function, work) -> tree.received.merge(function, work, Double::sum));
        return tree.slices(roots, 1);
    }

    private void link(Ref region) {
        double work = (double) profile.of(region).tally().work();
        if (profile.program().region(region) instanceof Region.Loop loop) {
            passedBy(region.sibling(loop.parent())).put(region, work);
        } else {
            fromPointers.merge(region, work, Double::sum);
        }
        atlas.calls().certainIn(region).forEach(entry -> {
            passedBy(region).merge(entry.callee(), atlas.calls().work(entry), Double::sum);
            fromPointers.merge(entry.callee(), -atlas.calls().work(entry), Double::sum);
        });
    }

    private Map<Ref, Double> passedBy(Ref region) {
        return passed.computeIfAbsent(region, key -> new LinkedHashMap<>());
    }

    private void cutCycles(Ref region) {
        if (seen.add(region)) {
            open.add(region);
            passedBy(region).keySet().removeAll(open);
            passedBy(region).values().removeIf(work -> work <= 0);
            heaviestFirst(passedBy(region)).forEach(this::cutCycles);
            passedBy(region).forEach((inner, work) -> received.merge(inner, work, Double::sum));
            open.remove(region);
        }
    }

    private static List<Ref> heaviestFirst(Map<Ref, Double> works) {
        return works.entrySet().stream()
                .sorted(Map.Entry.<Ref, Double>comparingByValue().reversed())
                .map(Map.Entry::getKey)
                .toList();
    }

    /** The part of a region that some work leads to. */
    private double fraction(Ref region, double work) {
        return work / Math.max(Double.MIN_NORMAL, received.getOrDefault(region, 0.0));
    }

    private double width(Ref region) {
        Double known = widths.get(region);
        if (known != null) {
            return known;
        }
        double width = (double) profile.of(region).exclusiveWork();
        for (Map.Entry<Ref, Double> inner : passedBy(region).entrySet()) {
            width += fraction(inner.getKey(), inner.getValue()) * width(inner.getKey());
        }
        widths.put(region, width);
        return width;
    }

    private List<Slice> slices(Map<Ref, Double> works, double outerFraction) {
        List<Slice> slices = new ArrayList<>();
        works.forEach((region, work) -> {
            double fraction = outerFraction * fraction(region, work);
            double share = atlas.share(fraction * width(region));
            if (share >= LEAST_SHARE) {
                slices.add(new Slice(
                        atlas.isLoop(region),
                        atlas.function(region),
                        atlas.locate(region),
                        share,
                        slices(passedBy(region), fraction)));
            }
        });
        slices.sort(Comparator.comparingDouble((Slice slice) -> -slice.share()).thenComparing(Slice::location));
        return List.copyOf(slices);
    }
}
