package advise.c.trace;

import static advise.model.Unit.NONE;

import advise.c.lower.Lowered;
import advise.c.lower.Probe;
import advise.c.lower.Rows;
import advise.library.Library;
import advise.model.Call;
import advise.model.Callee;
import advise.model.Compilation;
import advise.model.Region;
import advise.model.Unit;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** What the runtime may assume about each region of a unit, and which accesses are worth their inline form. */
final class Shapes {
    /** The inline accesses of one function. Each costs the compiler as much as several lines of the user's. */
    private static final int INLINE_BUDGET = 48;

    private final Unit unit;
    private final Set<Integer> frameless = new HashSet<>();
    private final BitSet open = new BitSet();
    private final BitSet outer = new BitSet();
    private final BitSet inline = new BitSet();
    private final Map<Integer, Batch> batches = new TreeMap<>();

    Shapes(Lowered lowered) {
        unit = lowered.unit();
        findFrameless(lowered.functions());
        for (Call call : unit.calls()) {
            if (!staysInside(call.callee())) {
                outwards(unit.statements().get(call.statement()).region()).forEach(open::set);
            }
        }
        for (Region region : unit.regions()) {
            if (region instanceof Region.Loop loop) {
                outer.set(loop.parent());
            }
        }
        for (Lowered.Routine function : lowered.functions()) {
            Batch.of(function, unit, this).forEach(batch -> batches.put(batch.region(), batch));
        }
        if (isOptimizing(unit.compilation())) {
            chooseInline();
        }
    }

    boolean hasFrame(int function) {
        return !frameless.contains(function);
    }

    /** A loop of {@code goto}s has no place for the hook that opens a leaf. */
    boolean isLeaf(int region) {
        return !open.get(region)
                && !outer.get(region)
                && unit.regions().get(region) instanceof Region.Loop loop
                && loop.form() != Region.Form.GOTO;
    }

    /** The name of the region's shape in {@code advise_trace.h}. */
    String shape(int region) {
        return open.get(region) ? "__advise_open" : isLeaf(region) ? "__advise_leaf" : "__advise_closed";
    }

    Collection<Batch> batches() {
        return batches.values();
    }

    Optional<Batch> batch(int region) {
        return Optional.ofNullable(batches.get(region));
    }

    Optional<Batch> batchWith(int site) {
        return batch(unit.regionOfSite(site));
    }

    boolean isRepeated(int site) {
        return site != NONE && unit.sites().get(site).repeats() != NONE;
    }

    boolean isInline(int site) {
        return inline.get(site);
    }

    /** Whether a call enters no frame and leaves no trace of its own. */
    boolean staysInside(Callee callee) {
        return switch (callee.kind()) {
            case TRACED -> !hasFrame(callee.region());
            case LIBRARY ->
                Library.find(callee.name()).filter(Rows::staysInside).isPresent();
            default -> false;
        };
    }

    /** Grows from the functions that call nothing, so a recursive one keeps its frame. */
    private void findFrameless(List<Lowered.Routine> functions) {
        boolean grown = true;
        while (grown) {
            grown = false;
            for (Lowered.Routine function : functions) {
                if (hasFrame(function.region())
                        && !function.definition().symbol().name().equals("main")
                        && function.parameters().isEmpty()
                        && function.probes().stream().noneMatch(this::needsFrame)) {
                    grown |= frameless.add(function.region());
                }
            }
        }
    }

    private boolean needsFrame(Probe probe) {
        if (probe instanceof Probe.Direct direct) {
            return !staysInside(unit.calls().get(direct.call()).callee());
        } else if (probe instanceof Probe.Modelled modelled) {
            return !Rows.isPure(modelled.row());
        } else if (probe instanceof Probe.OnFlow) {
            return probe instanceof Probe.Loop || probe instanceof Probe.GotoLoop;
        }
        return !(probe instanceof Probe.Unchosen);
    }

    /** Whole loops, the innermost and deepest first. */
    private void chooseInline() {
        Map<Integer, List<Integer>> sitesByLoop = new TreeMap<>();
        for (int site = 0; site < unit.sites().size(); site++) {
            int region = unit.regionOfSite(site);
            if (!open.get(region)
                    && !batches.containsKey(region)
                    && unit.regions().get(region) instanceof Region.Loop) {
                sitesByLoop.computeIfAbsent(region, key -> new ArrayList<>()).add(site);
            }
        }
        Map<Integer, Integer> spent = new HashMap<>();
        sitesByLoop.entrySet().stream()
                .sorted(Comparator.<Map.Entry<Integer, List<Integer>>, Boolean>comparing(
                                loop -> outer.get(loop.getKey()))
                        .thenComparingLong(loop -> -outwards(loop.getKey()).count()))
                .forEach(loop -> {
                    int function = ((Region.Loop) unit.regions().get(loop.getKey())).function();
                    if (spent.getOrDefault(function, 0) + loop.getValue().size() <= INLINE_BUDGET) {
                        spent.merge(function, loop.getValue().size(), Integer::sum);
                        loop.getValue().forEach(inline::set);
                    }
                });
    }

    /** A region and those around it. */
    private IntStream outwards(int region) {
        return IntStream.iterate(
                region,
                index -> index != NONE,
                index -> unit.regions().get(index) instanceof Region.Loop loop ? loop.parent() : NONE);
    }

    /** The last option counts. */
    private static boolean isOptimizing(Compilation compilation) {
        return compilation.arguments().stream()
                .filter(option -> option.startsWith("-O"))
                .reduce((earlier, later) -> later)
                .filter(option -> !option.equals("-O0") && !option.equals("-Og"))
                .isPresent();
    }
}
