package advise.c.lower;

import static advise.model.Unit.NONE;

import advise.c.syntax.Expression;
import advise.c.syntax.Statement;
import advise.c.syntax.Symbol;
import advise.model.Region;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Lowers labels and cases, and ties each {@code goto} to its label once the whole function has been seen. */
final class Labels {
    /** The place that a jump comes from. */
    private record Origin(int token, Nest nest) {}

    private record Source(Statement jump, Graph.Vertex vertex, Nest nest) {}

    private record Spot(
            Statement.Labeled label,
            Graph.Vertex vertex,
            Nest nest,
            List<Declarations.Visible> visible,
            int loop,
            int counter) {}

    private final Body body;
    private final Map<Symbol.Label, List<Source>> sources = new HashMap<>();
    private final Map<Symbol.Label, Spot> spots = new LinkedHashMap<>();
    private final Set<Symbol.Label> addressed = new LinkedHashSet<>();
    private Graph.@Nullable Vertex shared;

    Labels(Body body) {
        this.body = body;
    }

    /** Starts the block of a label, which heads the loop of {@code goto}s with region {@code loop}, if any. */
    Graph.Vertex place(Statement.Labeled label, int loop) {
        Graph graph = body.graph;
        Graph.Vertex vertex = shared == null ? graph.vertex() : shared;
        // A run of cases needs one block and one counter.
        boolean more = !(label instanceof Statement.Label)
                && (label.body() instanceof Statement.Case || label.body() instanceof Statement.Default);
        shared = more ? vertex : null;
        Spot spot = new Spot(
                label,
                vertex,
                graph.nest,
                body.declarations.visibleObjects(),
                loop,
                more ? NONE : graph.enterCounted(vertex));
        if (label instanceof Statement.Label named) {
            spots.put(named.label(), spot);
            body.jumps.crossAll();
        } else {
            Jumps.Selector selector = body.jumps.selected(label);
            selector.dispatch().leadTo(vertex);
            land(spot, List.of(new Origin(selector.statement().first(), selector.nest())));
        }
        return vertex;
    }

    /** Notes a jump from the end of a block to any of these labels. */
    void jump(Statement jump, Graph.Vertex from, Collection<Symbol.Label> labels) {
        Source source = new Source(jump, from, body.graph.nest);
        labels.forEach(label ->
                sources.computeIfAbsent(label, key -> new ArrayList<>()).add(source));
        body.jumps.crossAll();
    }

    /** The labels that a computed {@code goto} can reach. */
    Set<Symbol.Label> addressed() {
        if (addressed.isEmpty()) {
            Trees.forEach(body.definition, node -> {
                if (node instanceof Expression.LabelAddress address) {
                    addressed.add(address.label());
                }
            });
        }
        return addressed;
    }

    void resolve() {
        spots.forEach((label, spot) -> {
            List<Source> from = sources.getOrDefault(label, List.of());
            from.forEach(source -> connect(source, spot));
            land(
                    spot,
                    from.stream()
                            .map(source -> new Origin(source.jump().first(), source.nest()))
                            .toList());
        });
    }

    private void connect(Source source, Spot spot) {
        source.vertex().leadTo(spot.vertex());
        Region.Jump jump =
                new Region.Jump(Region.Jump.Kind.GOTO, body.place(source.jump().first()));
        source.nest().outTo(spot.nest()).forEach(loop -> loop.jumps.add(jump));
        if (spot.loop() != NONE
                && source.jump() instanceof Statement.Goto
                && spot.nest().encloses(source.nest())) {
            body.probe(new Probe.Jump(source.jump(), spot.loop(), true));
        }
    }

    private void land(Spot spot, List<Origin> origins) {
        Region.Jump entry =
                new Region.Jump(Region.Jump.Kind.ENTRY, body.place(spot.label().first()));
        origins.stream()
                .flatMap(origin -> spot.nest().outTo(origin.nest()).stream())
                .filter(loop -> loop.region != spot.loop())
                .forEach(loop -> loop.jumps.add(entry));
        boolean crosses = spot.loop() == NONE && origins.stream().anyMatch(origin -> origin.nest() != spot.nest());
        // A jump within a block keeps its variables alive, and their history with them.
        List<Probe.Birth> skipped = spot.visible().stream()
                .filter(entered -> !origins.isEmpty()
                        && origins.stream().noneMatch(origin -> entered.block().contains(origin.token())))
                .flatMap(entered -> entered.birth().stream())
                .toList();
        body.probe(new Probe.Landing(
                spot.label(), crosses ? spot.nest().region : NONE, skipped, spot.loop(), spot.counter()));
    }
}
