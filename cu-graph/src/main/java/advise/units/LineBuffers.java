package advise.units;

import advise.model.Call;
import advise.model.Site;
import advise.model.Unit;
import advise.profile.Dependence;
import advise.profile.Ref;

/** {@code getline} reuses its buffer, but would as well make one. So each thread of a pipeline can have its own. */
public final class LineBuffers {
    public static final String READERS = "getline|getdelim";

    private LineBuffers() {}

    /** Whether the site is an access that such a call makes, directly in the loop. */
    public static boolean isOfReader(Unit unit, int loop, int index) {
        Site site = unit.sites().get(index);
        return unit.regionOfSite(index) == loop && unit.calls().stream().anyMatch(call -> makes(call, site));
    }

    /** Whether the edge only comes from taking the buffer of an earlier iteration, whose line nobody needs any more. */
    public static boolean isReuse(Edge edge, RegionGraph graph) {
        return edge.cause() instanceof Edge.Memory memory
                && edge.carried()
                && isOfReader(graph, memory.dependence().to())
                && (memory.dependence().kind() != Dependence.Kind.RAW
                        || isOfReader(graph, memory.dependence().from()))
                && graph.observed().dependences().stream()
                        .noneMatch(other -> other.carried()
                                && other.kind() == Dependence.Kind.RAW
                                && isOfReader(graph, other.from())
                                && !isOfReader(graph, other.to()));
    }

    private static boolean isOfReader(RegionGraph graph, Ref site) {
        return site.unit() == graph.region().unit()
                && isOfReader(graph.unit(), graph.region().index(), site.index());
    }

    /** What is assigned the result stands before the call. */
    private static boolean makes(Call call, Site site) {
        return call.statement() == site.statement()
                && call.callee().name().matches(READERS)
                && (site.place().line() > call.place().line()
                        || (site.place().line() == call.place().line()
                                && site.place().column() >= call.place().column()));
    }
}
