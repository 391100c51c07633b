package advise.c.trace;

import static advise.model.Unit.NONE;
import static java.util.stream.Collectors.joining;

import advise.c.lower.Lowered;
import advise.c.lower.Probe;
import advise.c.lower.Rows;
import advise.c.syntax.CType;
import advise.c.syntax.Expression;
import advise.model.Region;
import advise.model.Site;
import advise.model.Unit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A leaf that only writes down its addresses, a row for each iteration, which the runtime applies many at a time.
 *
 * @param sites its columns, in the order in which an iteration reaches them
 */
record Batch(int region, List<Integer> sites) {
    /** As in {@code advise_trace.h}. */
    private static final int MOST_COLUMNS = 256;

    /** Of a struct that is accessed whole, whose size must fit the 16 bits that an entry has for it. */
    private static final int MOST_MEMBERS = 8;

    /** Leaves do not nest, so one variable serves a whole function. */
    static final String ROW = "__advise_row";

    /** The leaves of a function that have no event but accesses of scalars and small structs. Probes come in the order of events. */
    static List<Batch> of(Lowered.Routine function, Unit unit, Shapes shapes) {
        Map<Integer, List<Integer>> columns = new HashMap<>();
        Set<Integer> unfit = new HashSet<>();
        for (Probe probe : function.probes()) {
            sitesOf(probe).stream()
                    .filter(site -> site != NONE && unit.sites().get(site).repeats() == NONE)
                    .forEach(site -> columns.computeIfAbsent(regionOfSite(unit, site), key -> new ArrayList<>())
                            .add(site));
            unfit.addAll(regionsOfOtherEvent(probe, unit));
        }
        return columns.entrySet().stream()
                .filter(loop -> shapes.isLeaf(loop.getKey())
                        && !unfit.contains(loop.getKey())
                        && !isJumpedInto(unit, loop.getKey())
                        && loop.getValue().size() <= MOST_COLUMNS)
                .map(loop -> new Batch(loop.getKey(), loop.getValue()))
                .toList();
    }

    private static List<Integer> sitesOf(Probe probe) {
        if (probe instanceof Probe.Touch touch) {
            return List.of(touch.read(), touch.write());
        } else if (probe instanceof Probe.Store store) {
            return List.of(store.read(), store.write());
        }
        return List.of();
    }

    private static List<Integer> regionsOfOtherEvent(Probe probe, Unit unit) {
        if (probe instanceof Probe.Touch touch) {
            return regionsUnlessSmall(touch.lvalue(), probe, unit);
        } else if (probe instanceof Probe.Store store) {
            return regionsUnlessSmall(store.target(), probe, unit);
        } else if (probe instanceof Probe.LateLoad load) {
            return regionsOfSites(unit, List.of(load.read()));
        } else if (probe instanceof Probe.ListAccess list) {
            return regionsOfSites(unit, List.of(list.read(), list.write()));
        } else if (probe instanceof Probe.Literal literal) {
            return regionsOfSites(unit, List.of(literal.write()));
        } else if (probe instanceof Probe.Declared declared) {
            return List.of(unit.variables().get(declared.birth().variable()).region());
        } else if (probe instanceof Probe.Modelled modelled && !Rows.isPure(modelled.row())) {
            int statement = unit.calls().get(modelled.call()).statement();
            return List.of(unit.statements().get(statement).region());
        }
        return List.of();
    }

    private static List<Integer> regionsUnlessSmall(Expression lvalue, Probe probe, Unit unit) {
        return scalarsIn(lvalue.type()) <= MOST_MEMBERS ? List.of() : regionsOfSites(unit, sitesOf(probe));
    }

    /** More than {@link #MOST_MEMBERS} for a type that may be of any size. */
    private static int scalarsIn(CType type) {
        if (type instanceof CType.Struct struct) {
            return Math.min(
                    MOST_MEMBERS + 1,
                    struct.definition().fields().stream()
                            .mapToInt(field -> scalarsIn(field.type()))
                            .sum());
        }
        return type.isScalar() ? 1 : MOST_MEMBERS + 1;
    }

    private static List<Integer> regionsOfSites(Unit unit, List<Integer> sites) {
        return sites.stream()
                .filter(site -> site != NONE)
                .map(site -> regionOfSite(unit, site))
                .toList();
    }

    static int regionOfSite(Unit unit, int site) {
        return unit.statements().get(unit.sites().get(site).statement()).region();
    }

    private static boolean isJumpedInto(Unit unit, int region) {
        return ((Region.Loop) unit.regions().get(region))
                .jumps().stream().anyMatch(jump -> jump.kind() == Region.Jump.Kind.ENTRY);
    }

    /** The definition of its table of columns, for file scope. */
    String table(Unit unit) {
        return sites.stream()
                .map(site -> String.valueOf(2 * site + (unit.sites().get(site).kind() == Site.Kind.READ ? 0 : 1)))
                .collect(joining(", ", "static const unsigned " + tableName() + "[] = {", "};\n"));
    }

    private String tableName() {
        return "__advise_columns_" + region;
    }

    String open() {
        return ROW + " = "
                + Hooks.hook("batch", Hooks.FRAME, Hooks.region(region), Hooks.SITE_BASE, tableName(), sites.size());
    }

    String iterate() {
        return ROW + " = " + Hooks.hook("next_row", ROW, sites.size());
    }

    String event(int site, String address, String size) {
        return Hooks.hook("note", ROW + " + " + sites.indexOf(site), address, size);
    }
}
