package advise.advisor;

import advise.flow.Expressions;
import advise.flow.Step;
import advise.model.Expr;
import advise.model.Operator;
import advise.model.Region;
import advise.model.Site;
import advise.model.Unit;
import advise.profile.Dependence;
import advise.profile.Ref;
import advise.units.Extents;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * How likely a chunk of iterations is to read what the chunks in flight before it write. A profile has no count of
 * dependences, so this goes by how often their ends ran.
 *
 * @param stops for each iteration, how often it does what only the serial loop may do
 */
record Conflicts(List<Source> sources, double stops) {
    private static final double CELL_BYTES = 8;
    private static final Set<Operator> SCATTERING = Set.of(Operator.REMAINDER, Operator.BIT_AND);

    /**
     * A true dependence.
     *
     * @param writes for each iteration, like the reads
     * @param cells over which computed subscripts spread its two ends, or 1
     */
    record Source(double writes, double reads, double cells, long distance) {
        double chance(double chunk, double inFlight) {
            double written = Math.min(1, writes * inFlight / cells);
            return distance > chunk + inFlight ? 0 : Math.min(1, written * Math.min(reads * chunk, cells));
        }
    }

    /** {@code carried} are the variables outside memory that hold a value from one iteration to the next. A write that ran at most {@code rare} times is a stop. */
    static Conflicts of(ObservedLoop loop, Set<Integer> carried, Set<String> reduced, long rare, Extents extents) {
        double iterations = Math.max(1, loop.observed().tally().iterations());
        var program = loop.program().profile().program();
        Stream<Source> inMemory = loop.observed().dependences().stream()
                .filter(found -> found.carried()
                        && found.kind() == Dependence.Kind.RAW
                        && !reduced.contains(program.site(found.to()).name()))
                .filter(found -> events(loop, found.from(), extents) > rare)
                .map(found -> new Source(
                        extents.runsOfSite(found.from()) / iterations,
                        extents.runsOfSite(found.to()) / iterations,
                        isScattered(loop, found.from()) || isScattered(loop, found.to())
                                ? Math.max(
                                        1, loop.program().profile().sizes().getOrDefault(found.data(), 0L) / CELL_BYTES)
                                : 1,
                        found.distance()))
                .distinct();
        Ref function = loop.function().ref();
        Stream<Source> inScalars = loop.graph()
                .steps()
                .filter(step -> carried.contains(step.assigns())
                        && !reduced.contains(
                                loop.function().variable(step.assigns()).name()))
                .filter(step -> extents.runs(function.sibling(step.statement())) > rare)
                .map(step -> new Source(extents.runs(function.sibling(step.statement())) / iterations, 1, 1, 1));
        double stops = Stream.concat(
                        loop.observed().outsideCalls().stream()
                                .map(call -> call.call()
                                        .sibling(program.call(call.call()).statement())),
                        loop.observed().accesses().keySet().stream()
                                .filter(access -> program.site(access.site()).kind() == Site.Kind.FREE)
                                .map(access -> access.site()
                                        .sibling(program.site(access.site()).statement())))
                .distinct()
                .mapToDouble(extents::runs)
                .sum();
        double rareWrites = Stream.concat(
                        loop.observed().accesses().keySet().stream()
                                .filter(access -> program.site(access.site()).kind() == Site.Kind.WRITE
                                        && !reduced.contains(
                                                program.site(access.site()).name()))
                                .map(access -> events(loop, access.site(), extents)),
                        loop.graph()
                                .steps()
                                .filter(step -> carried.contains(step.assigns()))
                                .map(step -> extents.runs(function.sibling(step.statement()))))
                .filter(events -> events <= rare)
                .distinct()
                .mapToDouble(events -> events)
                .sum();
        return new Conflicts(Stream.concat(inMemory, inScalars).toList(), Math.max(stops, rareWrites) / iterations);
    }

    /** How often the code around a site was entered: a whole inner loop or call counts once. */
    static long events(ObservedLoop loop, Ref site, Extents extents) {
        Unit unit = loop.program().profile().program().unit(site);
        long events = extents.runsOfSite(site);
        int region = unit.regionOfSite(site.index());
        while (region != Unit.NONE
                && !(loop.owns(site) && region == loop.graph().region())) {
            events = Math.min(
                    events,
                    loop.program().profile().of(site.sibling(region)).tally().instances());
            region = unit.regions().get(region) instanceof Region.Loop inner ? inner.parent() : Unit.NONE;
        }
        return events;
    }

    double chance(double chunk, int threads) {
        double inFlight = chunk * (threads - 1);
        return 1
                - sources.stream()
                        .mapToDouble(source -> 1 - source.chance(chunk, inFlight))
                        .reduce(1, (one, other) -> one * other);
    }

    /** Whether the site's subscript comes out of memory, a call or a hash, directly or through a variable. */
    private static boolean isScattered(ObservedLoop loop, Ref site) {
        Unit unit = loop.program().profile().program().unit(site);
        List<Step> steps = unit.functionOf(unit.regionOfSite(site.index())).blocks().stream()
                .flatMap(block -> Step.of(block).stream())
                .toList();
        Set<Integer> computed = steps.stream()
                .filter(step -> step.assigns() != Unit.NONE && step.walk().anyMatch(Conflicts::scatters))
                .map(Step::assigns)
                .collect(Collectors.toSet());
        int statement = unit.sites().get(site.index()).statement();
        return unit.sites().get(site.index()).shape() != Site.Shape.WHOLE
                && steps.stream()
                        .filter(step -> step.statement() == statement)
                        .flatMap(Step::walk)
                        .flatMap(expr -> expr instanceof Expr.Element element
                                ? element.index().walk()
                                : Stream.empty())
                        .anyMatch(part -> scatters(part) || computed.contains(Expressions.variable(part)));
    }

    private static boolean scatters(Expr expr) {
        return expr instanceof Expr.Invoke
                || (expr instanceof Expr.Memory memory && memory.address() instanceof Expr.Element)
                || (expr instanceof Expr.Operation operation && SCATTERING.contains(operation.operator()));
    }
}
