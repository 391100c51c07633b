package advise.advisor.overlap;

import static java.util.stream.Collectors.toSet;

import advise.findings.Gain;
import advise.findings.Location;
import advise.findings.TaskLayout;
import advise.flow.CallGraph;
import advise.model.Place;
import advise.model.Site;
import advise.model.Unit;
import advise.model.Variable;
import advise.profile.Data;
import advise.profile.Dependence;
import advise.profile.Part;
import advise.profile.Profile;
import advise.profile.Ref;
import advise.units.Edge;
import advise.units.EffectEdges;
import advise.units.Piece;
import advise.units.RegionGraph;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Divides a loop between its tasks and the thread that starts them. A task is the call with its followers, and may take
 * along what serves only them in their own iteration, such as an argument or the test of an {@code if}.
 */
final class InstanceLayout {
    /** An atomic update of a cache line that other threads want too, in cycles. */
    private static final double CONTENDED_UPDATE = 100;

    private final Subject subject;
    private final RegionGraph graph;
    private final LoopTerms terms;
    private final Piece call;
    private final Set<Integer> task = new TreeSet<>();
    private final List<Edge> edges;

    InstanceLayout(Subject subject, LoopTerms terms, Piece call, List<Piece> followers) {
        this.subject = subject;
        this.terms = terms;
        this.call = call;
        graph = subject.graph();
        task.add(call.id());
        followers.forEach(follower -> task.add(follower.id()));
        edges = Stream.concat(graph.edges().stream(), EffectEdges.acrossIterations(graph).stream())
                .toList();
    }

    TaskLayout layout() {
        Predicate<Edge> copied = terms.copied().or(terms.handed());
        List<Edge> order = edges.stream()
                .filter(copied.or(terms.reduced()).negate())
                .filter(edge -> edge.carried() && task.contains(edge.from()))
                .toList();
        Set<Object> carried = order.stream().map(InstanceLayout::data).collect(toSet());
        List<Edge> reused = edges.stream()
                .filter(copied)
                .filter(this::touchesTask)
                .filter(edge -> order.isEmpty() || !isFollower(edge.from()) || !isFollower(edge.to()))
                .toList();
        // A copy would lose what one iteration's followers leave for the next.
        Predicate<Edge> copyable = edge -> ownVariable(edge).isPresent() && !carried.contains(data(edge));
        Set<Integer> moved = withMovable();
        return new TaskLayout(
                List.of(subject.task(call, moved.stream().map(graph.pieces()::get))),
                subject.starts(graph.pieces().stream().filter(piece -> !moved.contains(piece.id()))),
                !order.isEmpty(),
                reused.stream()
                        .filter(copyable)
                        .flatMap(edge -> ownVariable(edge).stream())
                        .distinct()
                        .toList(),
                subject.names(reused.stream().filter(copyable.negate())),
                updates().flatMap(this::statements).distinct().toList());
    }

    private boolean isFollower(int piece) {
        return piece != call.id() && task.contains(piece);
    }

    /** Guarded updates within the call take turns, however many threads there are. */
    Gain contended(Gain gain) {
        Profile profile = subject.profile();
        double runs = updates()
                .flatMap(edge -> edge.cause() instanceof Edge.Memory memory
                                && edge.to() == call.id()
                                && memory.dependence().kind() == Dependence.Kind.WAW
                        ? Stream.of(memory.dependence().to())
                        : Stream.empty())
                .distinct()
                .mapToDouble(this::runs)
                .sum();
        double work = Math.max(1, gain.share() * profile.work());
        return runs == 0 ? gain : new Gain(gain.share(), 1 / (1 / gain.speedup() + CONTENDED_UPDATE * runs / work));
    }

    private double runs(Ref site) {
        Unit unit = subject.profile().program().unit(site);
        int statement = unit.sites().get(site.index()).statement();
        return unit.functionOf(unit.regionOfSite(site.index())).blocks().stream()
                .filter(block -> block.instructions().stream().anyMatch(step -> step.statement() == statement))
                .mapToLong(block -> subject.profile().count(site.sibling(block.counter())))
                .max()
                .orElse(0);
    }

    private boolean touchesTask(Edge edge) {
        return task.contains(edge.from()) || task.contains(edge.to());
    }

    /** The call and its followers, with what can go along of the call's statement and of the code between them. */
    private Set<Integer> withMovable() {
        Set<Integer> movable = new TreeSet<>(task);
        Set<Integer> carrying = new HashSet<>();
        edges.stream().filter(Edge::carried).forEach(edge -> carrying.addAll(List.of(edge.from(), edge.to())));
        Map<Integer, List<Edge>> outgoing = edges.stream().collect(Collectors.groupingBy(Edge::from));
        for (int id = Collections.max(task);
                id > call.id() || graph.pieces().get(id).statement() == call.statement();
                id--) {
            if (outgoing.getOrDefault(id, List.of()).stream()
                            .allMatch(edge -> !edge.carried() && movable.contains(edge.to()))
                    && (!carrying.contains(id) || onlyReadsScalarsOfEarlierIterations(id))) {
                movable.add(id);
            }
        }
        return movable;
    }

    /** A task gets their values when it is made. */
    private boolean onlyReadsScalarsOfEarlierIterations(int piece) {
        return edges.stream()
                .filter(edge -> edge.carried() && edge.to() == piece)
                .allMatch(edge -> edge.cause() instanceof Edge.Scalar scalar && scalar.kind() == Dependence.Kind.RAW);
    }

    /** The automatic variable behind an edge, unless the loop's own statements reach it through a pointer. */
    private Optional<String> ownVariable(Edge edge) {
        if (!(edge.cause() instanceof Edge.Memory memory && memory.dependence().data() instanceof Data.Named named)) {
            return Optional.empty();
        }
        Dependence dependence = memory.dependence();
        Variable variable = subject.profile().program().variable(named.variable());
        boolean own = named.variable().unit() == graph.region().unit()
                && CallGraph.automatic(variable)
                && graph.unit().encloses(Recursions.function(subject).index(), variable.region());
        return own
                        && isDirect(dependence.fromPart(), dependence.from())
                        && isDirect(dependence.toPart(), dependence.to())
                ? subject.name(named.variable().index())
                : Optional.empty();
    }

    private boolean isDirect(Part part, Ref site) {
        return part.kind() != Part.Kind.STATEMENT
                || subject.profile().program().site(site).shape() != Site.Shape.INDIRECT;
    }

    /** The edges of the reductions that tasks take part in. */
    private Stream<Edge> updates() {
        List<Edge> reduced = edges.stream().filter(terms.reduced()).toList();
        Set<Object> shared = reduced.stream()
                .filter(this::touchesTask)
                .map(InstanceLayout::data)
                .collect(toSet());
        return reduced.stream().filter(edge -> shared.contains(data(edge)));
    }

    private static Object data(Edge edge) {
        return edge.cause() instanceof Edge.Memory memory
                ? memory.dependence().data()
                : edge.cause() instanceof Edge.Scalar scalar ? scalar.variable() : edge.cause();
    }

    private Stream<Location> statements(Edge edge) {
        if (edge.cause() instanceof Edge.Scalar scalar) {
            return subject
                    .starts(graph.pieces().stream()
                            .filter(piece -> piece.reads().contains(scalar.variable())
                                    || piece.writes().contains(scalar.variable())))
                    .stream();
        }
        Dependence dependence = ((Edge.Memory) edge.cause()).dependence();
        return Stream.of(dependence.from(), dependence.to()).map(site -> {
            Unit unit = subject.profile().program().unit(site);
            Place place = unit.statements()
                    .get(unit.sites().get(site.index()).statement())
                    .place();
            return subject.locator().locate(site.unit(), place);
        });
    }
}
