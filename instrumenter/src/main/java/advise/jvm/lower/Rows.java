package advise.jvm.lower;

import static java.util.Objects.requireNonNull;

import advise.jvm.bytecode.NaturalLoop;
import advise.model.Region;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A leaf that only writes down its addresses, a row for each iteration, which the runtime then applies column by column.
 *
 * @param counter that of its body, which the runtime counts
 * @param sites the columns, in the order in which an iteration reaches them
 */
public record Rows(int region, int counter, List<Integer> sites) {
    /** {@code __advise_most_columns}. */
    private static final int MOST_COLUMNS = 64;

    /** Sites are numbered in the order of the code, which is that of an iteration if all its jumps go forward. */
    static Optional<Rows> of(Body body, NaturalLoop loop) {
        int region = body.region(loop.nest());
        List<Integer> sites = body.probes.stream()
                .flatMap(Rows::siteOf)
                .filter(site -> body.tables
                                .statements
                                .get(body.tables.sites.get(site).statement())
                                .region()
                        == region)
                .toList();
        boolean forward = body.flow.blocks().stream()
                .filter(loop::holds)
                .allMatch(block -> !block.isHandler()
                        && block.successors.stream()
                                .allMatch(next ->
                                        next.index > block.index || next.equals(loop.header()) || !loop.holds(next)));
        var model = (Region.Loop) requireNonNull(body.tables.regions.get(region));
        var function = (Region.Function) requireNonNull(body.tables.regions.get(body.function));
        int counter = function.blocks().get(model.body()).counter();
        return forward && sites.size() <= MOST_COLUMNS && !body.allocating.contains(region)
                ? Optional.of(new Rows(region, counter, sites))
                : Optional.empty();
    }

    private static Stream<Integer> siteOf(Probe probe) {
        if (probe instanceof Probe.Element element) {
            return Stream.of(element.site());
        }
        if (probe instanceof Probe.InstanceField field) {
            return Stream.of(field.site());
        }
        return probe instanceof Probe.StaticField field ? Stream.of(field.site()) : Stream.empty();
    }
}
