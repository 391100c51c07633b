package advise.c.trace;

import static advise.model.Unit.NONE;

import advise.c.lower.InlineOnly;
import advise.c.lower.Lowered;
import advise.c.lower.Probe;
import advise.c.lower.Rows;
import advise.c.syntax.Symbol;
import advise.library.Effect;
import advise.library.Library;
import advise.library.LibraryFunction;
import advise.model.Callee;
import advise.model.Region;
import advise.model.Site;
import advise.model.Unit;
import advise.model.Variable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds the regions that only read, in their whole extent. No dependence has both ends in one, so the runtime need not
 * tell its iterations and calls apart. What is not quiet spreads to the regions around it and to its callers.
 */
final class QuietRegions {
    private static final Set<Variable.Storage> ON_THE_STACK =
            EnumSet.of(Variable.Storage.LOCAL, Variable.Storage.PARAMETER, Variable.Storage.TEMPORARY);

    private final Unit unit;
    private final Deque<Integer> loud = new ArrayDeque<>();
    private final Map<Integer, List<Integer>> callers = new HashMap<>();

    private QuietRegions(Unit unit) {
        this.unit = unit;
    }

    static BitSet of(Lowered lowered) {
        var regions = new QuietRegions(lowered.unit());
        regions.findWrites();
        regions.findCalls();
        lowered.functions().forEach(regions::examine);
        return regions.spread();
    }

    private void findWrites() {
        for (int site = 0; site < unit.sites().size(); site++) {
            if (unit.sites().get(site).kind() != Site.Kind.READ) {
                loud.add(unit.regionOfSite(site));
            }
        }
        unit.variables().stream()
                .filter(variable -> variable.inMemory() && ON_THE_STACK.contains(variable.storage()))
                .forEach(variable -> loud.add(variable.region()));
    }

    private void findCalls() {
        for (int call = 0; call < unit.calls().size(); call++) {
            Callee callee = unit.calls().get(call).callee();
            if (callee.kind() == Callee.Kind.TRACED) {
                callers.computeIfAbsent(callee.region(), key -> new ArrayList<>())
                        .add(unit.regionOfCall(call));
            } else if (callee.kind() != Callee.Kind.LIBRARY
                    || Library.find(callee.name())
                            .filter(QuietRegions::onlyReads)
                            .isEmpty()) {
                loud.add(unit.regionOfCall(call));
            }
        }
    }

    private void examine(Lowered.Routine function) {
        for (Probe probe : function.probes()) {
            if (probe instanceof Probe.Modelled modelled && !onlyReads(modelled.row())) {
                loud.add(unit.regionOfCall(modelled.call()));
            }
        }
        if (mayBeReplaced(function)) {
            loud.addAll(callers.getOrDefault(function.region(), List.of()));
        }
    }

    /** The linker or the loader may lead its calls to another definition. */
    private boolean mayBeReplaced(Lowered.Routine function) {
        Symbol.Function symbol = function.definition().symbol();
        boolean shared = unit.compilation().arguments().stream().anyMatch("-fpic"::equalsIgnoreCase);
        return function.inlineOnly() != InlineOnly.UNCHANGED
                || symbol.isInlineOnly()
                || symbol.hasAttribute("weak")
                || (shared && symbol.linkage() == Symbol.Linkage.EXTERNAL);
    }

    private static boolean onlyReads(LibraryFunction row) {
        return row.effects().stream().allMatch(effect -> effect instanceof Effect.Read || effect instanceof Effect.Cost)
                || Rows.isPure(row);
    }

    private BitSet spread() {
        var quiet = new BitSet();
        quiet.set(0, unit.regions().size());
        while (!loud.isEmpty()) {
            int region = loud.remove();
            if (region != NONE && quiet.get(region)) {
                quiet.clear(region);
                loud.addAll(
                        unit.regions().get(region) instanceof Region.Loop loop
                                ? List.of(loop.parent())
                                : callers.getOrDefault(region, List.of()));
            }
        }
        return quiet;
    }
}
