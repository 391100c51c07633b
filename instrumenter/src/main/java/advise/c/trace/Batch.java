package advise.c.trace;

import static advise.model.Unit.NONE;
import static java.util.stream.Collectors.joining;

import advise.c.lower.Lowered;
import advise.c.lower.Probe;
import advise.c.lower.Rows;
import advise.c.syntax.BinaryOperator;
import advise.c.syntax.CType;
import advise.c.syntax.Constants;
import advise.c.syntax.Expression;
import advise.c.syntax.Statement;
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
 * @param counter that of its body, which the runtime counts
 * @param sites its columns, in the order in which an iteration reaches them
 */
record Batch(int region, int counter, List<Integer> sites) {
    /** As in {@code advise_trace.h}. */
    private static final int MOST_COLUMNS = 256;

    /** Of a struct that is accessed whole, whose size must fit the 16 bits that an entry has for it. */
    private static final int MOST_MEMBERS = 8;

    /** Fewer cost more to set up than they save. */
    private static final int FEWEST_ITERATIONS = 7;

    /** Leaves do not nest, so one variable serves a whole function. */
    static final String ROW = "__advise_row";

    /** The leaves of a function that have no event but accesses of scalars and small structs. Probes come in the order of events. */
    static List<Batch> of(Lowered.Routine function, Unit unit, Shapes shapes) {
        Map<Integer, List<Integer>> columns = new HashMap<>();
        Set<Integer> unfit = new HashSet<>();
        for (Probe probe : function.probes()) {
            sitesOf(probe).stream()
                    .filter(site -> site != NONE && unit.sites().get(site).repeats() == NONE)
                    .forEach(site -> columns.computeIfAbsent(unit.regionOfSite(site), key -> new ArrayList<>())
                            .add(site));
            unfit.addAll(regionsRuledOutBy(probe, unit));
        }
        List<Batch> batches = new ArrayList<>();
        for (Probe probe : function.probes()) {
            if (probe instanceof Probe.Loop loop
                    && shapes.isLeaf(loop.region())
                    && !unfit.contains(loop.region())
                    && !((Region.Loop) unit.regions().get(loop.region())).hasSideEntry()) {
                List<Integer> sites = columns.getOrDefault(loop.region(), List.of());
                if (!sites.isEmpty() && sites.size() <= MOST_COLUMNS) {
                    batches.add(new Batch(loop.region(), loop.body(), sites));
                }
            }
        }
        return batches;
    }

    private static List<Integer> sitesOf(Probe probe) {
        if (probe instanceof Probe.Touch touch) {
            return List.of(touch.read(), touch.write());
        } else if (probe instanceof Probe.Store store) {
            return List.of(store.read(), store.write());
        }
        return List.of();
    }

    private static List<Integer> regionsRuledOutBy(Probe probe, Unit unit) {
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
        } else if (probe instanceof Probe.Loop loop && isShort(loop.loop())) {
            return List.of(loop.region());
        } else if (probe instanceof Probe.Modelled modelled && !Rows.isPure(modelled.row())) {
            return List.of(unit.regionOfCall(modelled.call()));
        }
        return List.of();
    }

    /** A guess from a test such as {@code i < 3}. */
    private static boolean isShort(Statement.Loop loop) {
        return loop instanceof Statement.For counted
                && counted.condition().orElse(null) instanceof Expression.Binary test
                && test.operator() == BinaryOperator.LESS
                && Constants.fold(test.right()).orElse(FEWEST_ITERATIONS) < FEWEST_ITERATIONS;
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
                .map(unit::regionOfSite)
                .toList();
    }

    /** The definition of its plan, for file scope. */
    String plan(Unit unit) {
        String columns = sites.stream()
                .map(site -> String.valueOf(2 * site + (unit.sites().get(site).kind() == Site.Kind.READ ? 0 : 1)))
                .collect(joining(", "));
        int cost = unit.counters().get(counter).cost();
        return "static const unsigned %s[] = {%d, %d, %d, %d, %s};\n"
                .formatted(planName(), region, counter, cost, sites.size(), columns);
    }

    private String planName() {
        return "__advise_plan_" + region;
    }

    String open() {
        return ROW + " = " + Hooks.hook("batch", Hooks.FRAME, "&" + Hooks.UNIT, planName());
    }

    String iterate() {
        return ROW + " = " + Hooks.hook("next_row", ROW, sites.size());
    }

    String event(int site, String address, String size) {
        return Hooks.hook("note", ROW + " + " + sites.indexOf(site), address, size);
    }
}
