package advise.flow;

import advise.model.Region;
import advise.model.Unit;
import advise.profile.Ref;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jgrapht.Graph;
import org.jgrapht.Graphs;
import org.jgrapht.alg.connectivity.KosarajuStrongConnectivityInspector;
import org.jgrapht.graph.DefaultDirectedGraph;
import org.jgrapht.graph.DefaultEdge;

/** A call may lead back to its own function if caller and callee are in one strongly connected part of the call graph. */
public final class Recursion {
    /** Every indirect call leads here, and from here to every function whose address is taken. */
    private static final Ref POINTER = new Ref(Unit.NONE, Unit.NONE);

    private final CallGraph calls;
    private final Map<Ref, Integer> components = new HashMap<>();

    public Recursion(CallGraph calls) {
        this.calls = calls;
        Graph<Ref, DefaultEdge> graph = new DefaultDirectedGraph<>(DefaultEdge.class);
        calls.functionsPointedTo().forEach(function -> Graphs.addEdgeWithVertices(graph, POINTER, function));
        List<Unit> units = calls.program().units();
        for (int unit = 0; unit < units.size(); unit++) {
            for (int region = 0; region < units.get(unit).regions().size(); region++) {
                var caller = new Ref(unit, region);
                if (calls.program().region(caller) instanceof Region.Function) {
                    calls.callsIn(caller).stream()
                            .flatMap(this::callees)
                            .forEach(callee -> Graphs.addEdgeWithVertices(graph, caller, callee));
                }
            }
        }
        List<Set<Ref>> parts = new KosarajuStrongConnectivityInspector<>(graph).stronglyConnectedSets();
        IntStream.range(0, parts.size())
                .forEach(part -> parts.get(part).forEach(function -> components.put(function, part)));
    }

    public boolean leadsBack(Ref call, Ref caller) {
        return callees(call).anyMatch(callee -> Objects.equals(components.get(callee), components.get(caller)));
    }

    private Stream<Ref> callees(Ref call) {
        return calls.isIndirect(call) ? Stream.of(POINTER) : calls.definitions(call).stream();
    }
}
