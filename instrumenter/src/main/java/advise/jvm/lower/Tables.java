package advise.jvm.lower;

import static advise.model.Unit.NONE;

import advise.model.Call;
import advise.model.Callee;
import advise.model.Counter;
import advise.model.Place;
import advise.model.Region;
import advise.model.Site;
import advise.model.Statement;
import advise.model.Type;
import advise.model.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The lists of a unit while they grow. */
final class Tables {
    final List<Variable> variables = new ArrayList<>();
    final List<@Nullable Region> regions = new ArrayList<>();
    final List<Statement> statements = new ArrayList<>();
    final List<Site> sites = new ArrayList<>();
    final List<Call> calls = new ArrayList<>();
    final List<Counter> counters = new ArrayList<>();
    final List<Integer> shapes = new ArrayList<>();
    final List<Integer> throwCalls = new ArrayList<>();
    final List<Integer> unknownCalls = new ArrayList<>();
    final List<Integer> births = new ArrayList<>();
    private final Map<String, Integer> statics = new HashMap<>();

    static <T> int add(List<T> list, T item) {
        list.add(item);
        return list.size() - 1;
    }

    int reserveRegion() {
        shapes.add(0);
        throwCalls.add(NONE);
        regions.add(null);
        return regions.size() - 1;
    }

    int call(Callee.Kind kind, String name, int region, Place place, int statement) {
        unknownCalls.add(calls.size());
        return add(calls, new Call(new Callee(kind, name, region), place, statement));
    }

    int counter(int region) {
        return add(counters, new Counter(region, 0));
    }

    int variable(String name, Place place, Type type, Variable.Storage storage, int region) {
        return add(variables, new Variable(name, place, type, storage, region, region == NONE, false, false, false));
    }

    /** The variable for a static field, by a key that tells it from all others. */
    int staticField(String key, String name, Place place, Type type) {
        return statics.computeIfAbsent(key, absent -> variable(name, place, type, Variable.Storage.EXTERNAL, NONE));
    }
}
