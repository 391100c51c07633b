package advise.advisor;

import advise.findings.Reducer;
import advise.flow.Expressions;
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
    /**
     * What one such store does, which its write and its reads of the old value share.
     *
     * @param setsFlag whether it only gives a variable the constant 0 or 1, which is {@code &&} or {@code ||} for a flag
     */
    record Update(Reducer reducer, Type type, boolean setsFlag) {}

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
        int region = model.regionOfSite(site);
        int holder = model.regions().get(region) instanceof Region.Loop loop ? loop.function() : region;
        if (searchedFunctions.add(holder)) {
            var function = new ObservedFunction(program, new Ref(unit, holder));
            function.stretches().of(function.graph().blocks()).forEach(stretch -> search(stretch, function.values()));
            function.graph()
                    .blocks()
                    .forEach(block ->
                            function.graph().block(block).instructions().forEach(this::noteSetting));
        }
        return Optional.ofNullable(bySite.get(site));
    }

    private void noteSetting(Instruction instruction) {
        if (instruction instanceof Instruction.Assign assign
                && assign.target() instanceof Expr.Memory target
                && Expressions.variable(target) != Unit.NONE
                && (target.type().isInteger() || target.type() == Type.BOOL)) {
            long constant = Expressions.integer(assign.value()).orElse(-1);
            if (constant == 0 || constant == 1) {
                Reducer reducer = constant == 0 ? Reducer.AND : Reducer.OR;
                bySite.putIfAbsent(target.site(), new Update(reducer, target.type(), true));
            }
        }
    }

    private void search(Stretch stretch, Values values) {
        for (Instruction.Assign assignment : stretch.assignments()) {
            if (assignment.target() instanceof Expr.Memory target) {
                var accumulator = new Accumulator(values, target, false);
                accumulator.reducer(List.of(assignment.value())).ifPresent(reducer -> {
                    Set<Integer> sites = sites(Stream.concat(
                            Stream.of(target), assignment.value().walk().filter(accumulator::isOldValue)));
                    if (Collections.disjoint(sites, sites(stretch.walkExceptValueOf(target)))) {
                        var update = new Update(reducer, target.type(), false);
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
