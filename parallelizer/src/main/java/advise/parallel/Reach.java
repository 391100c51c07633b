package advise.parallel;

import static java.util.stream.Collectors.toSet;

import advise.findings.Location;
import advise.flow.CallGraph;
import advise.flow.Step;
import advise.library.Effect;
import advise.model.Block;
import advise.model.Expr;
import advise.model.Region;
import advise.model.Unit;
import advise.profile.Ref;
import advise.source.Project;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * All the traced code that a region may run on any input: its own, and that of every function that it may call.
 *
 * @param regions the region, then those functions
 */
public record Reach(CallGraph graph, List<Ref> regions) {
    /** An expression of the model, in one of the regions. */
    public record Use(Ref region, Expr expr) {}

    public static Reach of(Ref region, CallGraph graph) {
        List<Ref> regions = new ArrayList<>(List.of(region));
        Set<Ref> seen = new HashSet<>();
        for (int next = 0; next < regions.size(); next++) {
            Reach own = new Reach(graph, List.of(regions.get(next)));
            own.calls()
                    .flatMap(call -> own.targets(call).stream())
                    .filter(seen::add)
                    .forEach(regions::add);
        }
        return new Reach(graph, List.copyOf(regions));
    }

    /** The same without the region's own code, unless a call leads back to it. */
    public Reach callees() {
        return new Reach(graph, regions.subList(1, regions.size()));
    }

    /** The traced functions that a call may enter. */
    public List<Ref> targets(Ref call) {
        List<Ref> named = graph.definitions(call);
        boolean callsBack = graph.model(call)
                .map(function -> function.effects().stream().anyMatch(Effect.Callback.class::isInstance))
                .orElse(true);
        return named.isEmpty() && callsBack ? graph.functionsPointedTo() : named;
    }

    public Stream<Block> blocks(Ref region) {
        Unit unit = graph.program().unit(region);
        return unit.functionOf(region.index()).blocks().stream()
                .filter(block -> unit.encloses(region.index(), block.region()));
    }

    public Stream<Use> uses() {
        return regions.stream()
                .flatMap(region -> blocks(region)
                        .flatMap(block -> Step.of(block).stream())
                        .flatMap(Step::walk)
                        .map(expr -> new Use(region, expr)));
    }

    public Stream<Ref> calls() {
        return uses().flatMap(use -> use.expr() instanceof Expr.Invoke invoke
                ? Stream.of(use.region().sibling(invoke.call()))
                : Stream.empty());
    }

    /** With those of library calls, which no expression holds. */
    public Stream<Ref> sites() {
        return regions.stream().flatMap(region -> {
            Unit unit = graph.program().unit(region);
            return IntStream.range(0, unit.sites().size())
                    .filter(site -> unit.encloses(region.index(), unit.regionOfSite(site)))
                    .mapToObj(region::sibling);
        });
    }

    /** The variables in memory that the code names. */
    public Stream<Ref> variables() {
        return uses().flatMap(use -> use.expr() instanceof Expr.AddressOf address
                        ? Stream.of(use.region().sibling(address.variable()))
                        : Stream.empty())
                .distinct();
    }

    public Set<Global> globals(Project project) {
        return variables()
                .flatMap(variable -> Global.of(variable, project).stream())
                .collect(toSet());
    }

    /** The compiled copies of the loop whose keyword stands at the place, or else of the function around it. */
    public static List<Ref> regionsAt(Location place, boolean loop, Project project) {
        List<Ref> found = new ArrayList<>();
        for (int unit : project.unitsWith(place.file())) {
            List<Region> regions = project.program().units().get(unit).regions();
            for (int index = 0; index < regions.size(); index++) {
                Region region = regions.get(index);
                int order = project.locate(unit, region.place()).compareTo(place);
                if (region instanceof Region.Loop
                        ? loop && order == 0
                        : !loop && order <= 0 && place.compareTo(project.locate(unit, region.end())) <= 0) {
                    found.add(new Ref(unit, index));
                }
            }
        }
        return found;
    }
}
