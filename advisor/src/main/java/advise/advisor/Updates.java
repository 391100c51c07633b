package advise.advisor;

import advise.findings.Reducer;
import advise.flow.Stretch;
import advise.flow.Values;
import advise.model.Expr;
import advise.model.Instruction;
import advise.model.Region;
import advise.model.Type;
import advise.model.Unit;
import advise.profile.Ref;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The stores of one unit that accumulate into the memory they write, where nothing else uses the value they read. */
final class Updates {
    /** The sites of one such store: its write, and its reads of the old value. */
    record Update(Reducer reducer, Type type, Set<Integer> sites) {}

    private final ObservedProgram program;
    private final int unit;
    private final Set<Integer> searchedFunctions = new HashSet<>();
    private final Map<Integer, Update> bySite = new HashMap<>();

    Updates(ObservedProgram program, int unit) {
        this.program = program;
        this.unit = unit;
    }

    Optional<Update> of(int site) {
        Unit model = program.profile().program().units().get(unit);
        int region = model.statements().get(model.sites().get(site).statement()).region();
        int holder = model.regions().get(region) instanceof Region.Loop loop ? loop.function() : region;
        if (searchedFunctions.add(holder)) {
            var function = new ObservedFunction(program, new Ref(unit, holder));
            function.stretches().of(function.graph().blocks()).forEach(stretch -> search(stretch, function.values()));
        }
        return Optional.ofNullable(bySite.get(site));
    }

    private void search(Stretch stretch, Values values) {
        for (Instruction.Assign assignment : stretch.assignments()) {
            if (assignment.target() instanceof Expr.Memory target) {
                var accumulator = new Accumulator(values, target, false);
                accumulator.reducer(List.of(assignment.value())).ifPresent(reducer -> {
                    Set<Integer> sites = sites(Stream.concat(
                            Stream.of(target), assignment.value().walk().filter(accumulator::isOldValue)));
                    if (Collections.disjoint(sites, sites(stretch.walkExceptValueOf(target)))) {
                        var update = new Update(reducer, target.type(), sites);
                        sites.forEach(site -> bySite.put(site, update));
                    }
                });
            }
        }
    }

    private static Set<Integer> sites(Stream<Expr> expressions) {
        return expressions
                .filter(Expr.Memory.class::isInstance)
                .map(memory -> ((Expr.Memory) memory).site())
                .filter(site -> site != Unit.NONE)
                .collect(Collectors.toSet());
    }
}
