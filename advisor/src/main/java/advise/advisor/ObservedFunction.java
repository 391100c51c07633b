package advise.advisor;

import advise.findings.Location;
import advise.flow.CallGraph;
import advise.flow.Escapes;
import advise.flow.FunctionGraph;
import advise.flow.Liveness;
import advise.flow.Step;
import advise.flow.Stretches;
import advise.flow.Values;
import advise.model.Place;
import advise.model.Region;
import advise.model.Unit;
import advise.model.Variable;
import advise.profile.Data;
import advise.profile.Ref;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One function: its static analyses, and which of its blocks ran. */
final class ObservedFunction {
    private final ObservedProgram program;
    private final Ref ref;
    private final Values values;
    private final Lazy<FunctionGraph> graph = new Lazy<>(() -> new FunctionGraph(unit(), model()));
    private final Lazy<Liveness> liveness = new Lazy<>(() -> new Liveness(graph()));
    private final Lazy<Stretches> stretches = new Lazy<>(() -> new Stretches(graph(), liveness(), values()));
    private final Lazy<Escapes> escapes = new Lazy<>(() -> new Escapes(graph(), stretches(), values()));
    private final Lazy<Set<String>> libraryCalls = new Lazy<>(() -> steps(graph().blocks())
            .flatMap(Step::walk)
            .flatMap(expr -> values().libraryCall(expr).stream())
            .collect(Collectors.toSet()));
    private final Lazy<Map<Integer, List<Step>>> definitions =
            new Lazy<>(() -> steps(graph().blocks()).collect(Collectors.groupingBy(Step::assigns)));
    private final Map<Integer, ObservedLoop> loops = new HashMap<>();

    ObservedFunction(ObservedProgram program, Ref ref) {
        this.program = program;
        this.ref = ref;
        values = new Values(program.calls(), ref.unit());
    }

    ObservedProgram program() {
        return program;
    }

    Ref ref() {
        return ref;
    }

    Unit unit() {
        return program.profile().program().unit(ref);
    }

    Region.Function model() {
        return unit().functionOf(ref.index());
    }

    FunctionGraph graph() {
        return graph.get();
    }

    Liveness liveness() {
        return liveness.get();
    }

    Stretches stretches() {
        return stretches.get();
    }

    Escapes escapes() {
        return escapes.get();
    }

    Values values() {
        return values;
    }

    ObservedLoop loop(int region) {
        return loops.computeIfAbsent(region, key -> new ObservedLoop(this, graph().loop(region)));
    }

    boolean ran(int block) {
        return program.profile().count(ref.sibling(model().blocks().get(block).counter())) > 0;
    }

    Stream<Step> steps(Collection<Integer> blocks) {
        return blocks.stream().flatMap(block -> Step.of(graph().block(block)).stream());
    }

    boolean callsLibrary(String name) {
        return libraryCalls.get().contains(name);
    }

    /** The steps that declare or assign a variable. */
    List<Step> definitions(int variable) {
        return definitions.get().getOrDefault(variable, List.of());
    }

    Variable variable(int index) {
        return unit().variables().get(index);
    }

    /** The index of the data among the unit's variables, if each call of this function has its own. */
    OptionalInt local(Data data) {
        if (data instanceof Data.Named named && named.variable().unit() == ref.unit()) {
            Variable variable = variable(named.variable().index());
            if (CallGraph.automatic(variable) && unit().encloses(ref.index(), variable.region())) {
                return OptionalInt.of(named.variable().index());
            }
        }
        return OptionalInt.empty();
    }

    Location locate(Place place) {
        return program.locate(ref.unit(), place);
    }

    Location locateStatement(int statement) {
        return locate(unit().statements().get(statement).place());
    }
}
