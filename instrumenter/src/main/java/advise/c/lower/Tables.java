package advise.c.lower;

import advise.cost.Costs;
import advise.model.Annotations;
import advise.model.Call;
import advise.model.Callee;
import advise.model.Compilation;
import advise.model.Counter;
import advise.model.Linkage;
import advise.model.Region;
import advise.model.Site;
import advise.model.SourceFile;
import advise.model.Unit;
import advise.model.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/** The lists of a unit while they grow. */
final class Tables {
    final List<Variable> variables = new ArrayList<>();
    final List<advise.model.Statement> statements = new ArrayList<>();
    final List<Site> sites = new ArrayList<>();
    final List<Call> calls = new ArrayList<>();
    final List<Integer> outerCalls = new ArrayList<>();

    private final List<Counter> counters = new ArrayList<>();
    private final Map<Integer, Region> regions = new TreeMap<>();
    private int regionCount;

    static <T> int add(List<T> list, T item) {
        list.add(item);
        return list.size() - 1;
    }

    /** A region needs its index long before it is complete. */
    int reserveRegion() {
        return regionCount++;
    }

    void define(int index, Region region) {
        regions.put(index, region);
    }

    int counter(int region) {
        return add(counters, new Counter(region, 0));
    }

    Unit unit(
            Compilation compilation,
            List<SourceFile> files,
            List<Callee> targets,
            List<Unit.Untraced> untraced,
            Linkage linkage) {
        Function<List<Counter>, Unit> counting = costed -> new Unit(
                compilation,
                files,
                List.copyOf(variables),
                List.copyOf(regions.values()),
                List.copyOf(statements),
                List.copyOf(sites),
                List.copyOf(calls),
                targets,
                costed,
                untraced,
                linkage,
                Annotations.NONE);
        return counting.apply(Costs.of(counting.apply(counters)));
    }
}
