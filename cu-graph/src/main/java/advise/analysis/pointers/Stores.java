package advise.analysis.pointers;

import advise.flow.CallGraph;
import advise.model.Unit;
import advise.model.Variable;
import advise.profile.Program;
import advise.profile.Ref;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Numbers the abstract objects. Variables of one external name are one object. */
final class Stores {
    private final Program program;
    private final List<Store> all = new ArrayList<>();
    private final Map<Store, Integer> numbers = new HashMap<>();
    private final Map<String, Ref> externals = new HashMap<>();

    Stores(Program program) {
        this.program = program;
    }

    int number(Store store) {
        return numbers.computeIfAbsent(store, key -> {
            all.add(store);
            return all.size() - 1;
        });
    }

    Store get(int number) {
        return all.get(number);
    }

    StoreSet matching(Predicate<Store> wanted) {
        var found = new BitSet();
        IntStream.range(0, all.size())
                .filter(number -> wanted.test(get(number)))
                .forEach(found::set);
        return new StoreSet(found);
    }

    int variable(Ref variable, List<Ref> context) {
        return number(new Store.Named(
                canonical(variable), CallGraph.automatic(program.variable(variable)) ? context : List.of()));
    }

    Ref canonical(Ref ref) {
        Variable variable = program.variable(ref);
        return isExternal(variable) ? externals.computeIfAbsent(variable.name(), name -> ref) : ref;
    }

    boolean isWritable(int number) {
        return get(number) != Store.Outside.CONSTANT && !(get(number) instanceof Store.Code);
    }

    static boolean isExternal(Variable variable) {
        return variable.storage() == Variable.Storage.EXTERNAL
                || (variable.storage() == Variable.Storage.THREAD_LOCAL && variable.region() == Unit.NONE);
    }
}
