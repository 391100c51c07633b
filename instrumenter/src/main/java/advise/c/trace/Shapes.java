package advise.c.trace;

import static advise.model.Unit.NONE;

import advise.c.lower.Lowered;
import advise.c.lower.Probe;
import advise.c.lower.Rows;
import advise.c.lower.Trees;
import advise.c.syntax.Statement;
import advise.library.Library;
import advise.model.Call;
import advise.model.Callee;
import advise.model.Region;
import advise.model.Unit;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** What the runtime may assume about each region of a unit, and so how little traced code has to tell it. */
final class Shapes {
    /** With this option every access and iteration is reported as it happens. The findings are the same. */
    private static final String UNOPTIMIZED = "-DADVISE_UNOPTIMIZED";

    private final Unit unit;
    private final Set<Integer> frameless = new HashSet<>();
    private final BitSet open = new BitSet();
    private final BitSet outer = new BitSet();
    private final BitSet quiet = new BitSet();
    private final Map<Integer, Batch> batches = new TreeMap<>();
    private final Set<Integer> batchedBreaks = new HashSet<>();
    private final Set<Integer> light = new HashSet<>();
    private final Set<Integer> calledInLightLoops = new HashSet<>();
    private final boolean optimized;

    Shapes(Lowered lowered) {
        unit = lowered.unit();
        optimized = !unit.compilation().arguments().contains(UNOPTIMIZED);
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
        if (optimized) {
            quiet.or(QuietRegions.of(lowered));
            lowered.functions().forEach(function -> Batches.of(function, unit, this::isLeaf, this::add));
            light.addAll(LightFunctions.of(lowered, this));
            findLightLoops();
        }
    }

    private void findLightLoops() {
        BitSet loops = (BitSet) quiet.clone();
        for (int region = 0; region < unit.regions().size(); region++) {
            if (!(unit.regions().get(region) instanceof Region.Loop loop)
                    || loop.hasSideEntry()
                    || loop.form() == Region.Form.GOTO) {
                loops.clear(region);
            }
            if (unit.regions().get(region) instanceof Region.Loop loop && !batches.containsKey(region)) {
                loops.clear(loop.parent());
            }
        }
        for (int call = 0; call < unit.calls().size(); call++) {
            Callee callee = unit.calls().get(call).callee();
            if (callee.kind() == Callee.Kind.TRACED && hasFrame(callee.region()) && !isLight(callee.region())) {
                loops.clear(unit.regionOfCall(call));
            }
        }
        loops.stream().forEach(light::add);
        for (int call = 0; call < unit.calls().size(); call++) {
            if (loops.get(unit.regionOfCall(call))) {
                calledInLightLoops.add(unit.calls().get(call).callee().region());
            }
        }
    }

    private void add(Batch batch, Statement.Loop loop) {
        batches.put(batch.region(), batch);
        Trees.all(loop.body(), Statement.Break.class).forEach(jump -> batchedBreaks.add(jump.first()));
    }

    boolean hasFrame(int function) {
        return !frameless.contains(function);
    }

    /** Whether a function or a loop counts for itself, as {@code advise_trace.h} describes. */
    boolean isLight(int region) {
        return light.contains(region);
    }

    boolean isCalledInLightLoop(int function) {
        return calledInLightLoops.contains(function);
    }

    boolean isQuiet(int region) {
        return quiet.get(region);
    }

    boolean isInQuietCode(int site) {
        return isQuiet(unit.regionOfSite(site));
    }

    boolean isOptimized() {
        return optimized;
    }

    /** A loop of {@code goto}s has no place for the hook that opens a leaf. */
    boolean isLeaf(int region) {
        return !open.get(region)
                && !outer.get(region)
                && unit.regions().get(region) instanceof Region.Loop loop
                && loop.form() != Region.Form.GOTO;
    }

    /** Whether the loop's iterations are just ticks of the clock. */
    boolean ticks(int region) {
        return isLeaf(region) && !quiet.get(region);
    }

    /** The region's shape, in the words of {@code advise_trace.h}. */
    String shape(int region) {
        return (open.get(region) ? "__advise_open" : isLeaf(region) ? "__advise_leaf" : "__advise_closed")
                + (quiet.get(region) ? " + __advise_quiet" : "");
    }

    /** A batch closes itself, however it is left. */
    boolean leavesBatch(Probe.Jump jump) {
        return batchedBreaks.contains(jump.jump().first());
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
        return optimized && site != NONE && unit.sites().get(site).repeats() != NONE;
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

    /** A region and those around it. */
    private IntStream outwards(int region) {
        return IntStream.iterate(
                region,
                index -> index != NONE,
                index -> unit.regions().get(index) instanceof Region.Loop loop ? loop.parent() : NONE);
    }
}
