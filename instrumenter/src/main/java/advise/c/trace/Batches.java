package advise.c.trace;

import static advise.model.Unit.NONE;

import advise.c.lower.Lowered;
import advise.c.lower.Probe;
import advise.c.lower.Rows;
import advise.c.lower.Trees;
import advise.c.syntax.BinaryOperator;
import advise.c.syntax.CType;
import advise.c.syntax.Constants;
import advise.c.syntax.Expression;
import advise.c.syntax.Statement;
import advise.c.trace.walks.Motion;
import advise.c.trace.walks.Walks;
import advise.model.Region;
import advise.model.Site;
import advise.model.Unit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.IntPredicate;

/** Finds the leaves of a function that can be a {@link Batch}: they have no event but accesses of scalars and small structs. */
final class Batches {
    /** As in {@code advise_trace.h}. */
    private static final int MOST_COLUMNS = 64;

    /** Of a struct that is accessed whole, whose size must fit the 16 bits that an entry has for it. */
    private static final int MOST_MEMBERS = 8;

    /** Fewer cost more to set up than they save, in a loop that writes. */
    private static final int FEWEST_ITERATIONS = 7;

    private record Access(int site, Expression lvalue) {}

    private Batches() {}

    /** Probes come in the order of events. */
    static void of(Lowered.Routine function, Unit unit, IntPredicate isLeaf, BiConsumer<Batch, Statement.Loop> found) {
        Map<Integer, List<Access>> accesses = new HashMap<>();
        Set<Integer> unfit = new HashSet<>();
        NavigableSet<Integer> hooked = new TreeSet<>();
        for (Probe probe : function.probes()) {
            for (Access access : accessesOf(probe)) {
                accesses.computeIfAbsent(unit.regionOfSite(access.site()), key -> new ArrayList<>())
                        .add(access);
            }
            unfit.addAll(regionsRuledOutBy(probe, unit));
            hooked.addAll(placesOfHooks(probe));
        }
        for (Probe probe : function.probes()) {
            if (probe instanceof Probe.Loop loop
                    && isLeaf.test(loop.region())
                    && !unfit.contains(loop.region())
                    && !((Region.Loop) unit.regions().get(loop.region())).hasSideEntry()
                    && hooked.subSet(loop.loop().first(), loop.loop().last() + 1)
                            .isEmpty()
                    && !Trees.any(loop.loop(), Statement.ComputedGoto.class::isInstance)) {
                List<Batch.Column> columns =
                        columns(loop.loop(), accesses.getOrDefault(loop.region(), List.of()), unit);
                if (columns.size() <= MOST_COLUMNS
                        && !(isShort(loop.loop()) && columns.stream().anyMatch(Batch.Column::writes))) {
                    found.accept(new Batch(loop.region(), loop.body(), columns), loop.loop());
                }
            }
        }
    }

    private static List<Batch.Column> columns(Statement.Loop loop, List<Access> accesses, Unit unit) {
        boolean strictAliasing = !unit.compilation().arguments().contains("-fno-strict-aliasing");
        Walks walks = new Walks(loop, accesses.stream().map(Access::lvalue).toList(), strictAliasing);
        List<Batch.Column> columns = new ArrayList<>();
        for (Access access : accesses) {
            Site site = unit.sites().get(access.site());
            if (site.repeats() == NONE && columns.size() <= MOST_COLUMNS) {
                Motion motion = walks.of(access.lvalue());
                columns.add(new Batch.Column(access.site(), site.kind() != Site.Kind.READ, motion));
            }
        }
        return columns;
    }

    private static List<Access> accessesOf(Probe probe) {
        return sitesOf(probe).stream()
                .filter(site -> site != NONE)
                .map(site -> new Access(
                        site, probe instanceof Probe.Touch touch ? touch.lvalue() : ((Probe.Store) probe).target()))
                .toList();
    }

    /** Jumps and labels whose hooks would come before the batch has closed. */
    private static List<Integer> placesOfHooks(Probe probe) {
        if (probe instanceof Probe.Jump jump && jump.repeats()) {
            return List.of(jump.jump().first());
        } else if (probe instanceof Probe.Landing landing
                && (landing.region() != NONE || !landing.skipped().isEmpty())) {
            return List.of(landing.label().first());
        }
        return List.of();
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
}
