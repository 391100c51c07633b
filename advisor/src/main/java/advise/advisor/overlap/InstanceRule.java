package advise.advisor.overlap;

import advise.findings.BlockedTasks;
import advise.findings.Blocker;
import advise.findings.Evidence;
import advise.findings.Gain;
import advise.findings.TaskGroup;
import advise.findings.TaskLayout;
import advise.flow.CallGraph;
import advise.flow.LoopGraph;
import advise.profile.Tally;
import advise.units.Condensation;
import advise.units.Edge;
import advise.units.Piece;
import advise.units.RegionGraph;
import advise.units.SideEffect;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The instances of a call in a loop are independent if no cycle of the loop's graph passes through the call. */
final class InstanceRule {
    /** The share of the loop's work below which a call is not what the loop is about. */
    private static final double LEAST_SHARE = 0.2;

    /** A call and its followers in order are two tasks with dependences, which cost as much as this many plain ones. */
    private static final int ORDERED_COST = 3;

    private final Subject subject;
    private final RegionGraph graph;
    private final LoopTerms terms;
    private final List<Edge> edges;
    private final Condensation cycles;

    private InstanceRule(Subject subject, LoopTerms terms) {
        this.subject = subject;
        this.terms = terms;
        graph = subject.graph();
        edges = terms.remaining(graph).stream().filter(terms.reduced().negate()).toList();
        cycles = new Condensation(graph.pieces(), edges);
    }

    static Tasks find(Subject subject, LoopTerms terms) {
        var tasks = new Tasks(new ArrayList<>(), new ArrayList<>());
        boolean recursive = subject.graph().pieces().stream().anyMatch(subject.graph()::recurs);
        List<Piece> calls = subject.graph().pieces().stream()
                .filter(piece -> piece.kind() == Piece.Kind.CALL && piece.runs() > 1)
                .filter(piece -> recursive ? subject.graph().recurs(piece) : isHeavy(subject, piece))
                .toList();
        if (!calls.isEmpty()) {
            var rule = new InstanceRule(subject, terms);
            calls.forEach(call -> rule.judge(call, tasks));
        }
        return tasks;
    }

    private static boolean isHeavy(Subject subject, Piece piece) {
        return piece.workPerRun() >= PipelineRule.LEAST_CYCLES
                && piece.work() >= LEAST_SHARE * subject.tally().work();
    }

    private void judge(Piece call, Tasks tasks) {
        int component = cycles.componentOf(call.id());
        List<Blocker> exits = graph.effects(call).stream()
                .filter(effect -> effect.kind() == SideEffect.Kind.NO_RETURN)
                .map(subject::blocker)
                .toList();
        if (cycles.pieces(component).size() == 1
                && cycles.carried(component).findAny().isEmpty()
                && exits.isEmpty()) {
            // Independence shows only if some instance of the loop made the call twice.
            if (call.runs() > subject.tally().instances() - subject.tally().emptyInstances()) {
                tasks.groups().add(new Tasks.Found(group(call), Footprint.ofLoop(graph.region())));
            }
        } else if (graph.recurs(call)) {
            Stream<Edge> reused = graph.edges().stream()
                    .filter(terms.copied())
                    .filter(edge -> edge.from() == call.id() || edge.to() == call.id());
            List<Blocker> blockers = Stream.concat(
                            subject.blockers(Stream.concat(cycles.carried(component), reused)).stream(), exits.stream())
                    .toList();
            if (!blockers.isEmpty()) {
                tasks.blocked()
                        .add(new BlockedTasks(
                                TaskGroup.Kind.SPMD,
                                subject.function(),
                                List.of(subject.span(call)),
                                subject.share(),
                                blockers));
            }
        }
    }

    private TaskGroup group(Piece call) {
        Tally tally = subject.tally();
        Speedups speedups = subject.speedups();
        List<Piece> followers = followers(call);
        var instances = new InstanceLayout(subject, terms, call, followers);
        TaskLayout layout = instances.layout();
        OptionalInt cutoff = OptionalInt.empty();
        Gain gain;
        if (graph.recurs(call)) {
            long entered = Math.max(1, tally.instances() - tally.emptyInstances());
            // Leaves that enter the loop bring the mean down to 1, however wide the tree is.
            Speedups.Tree tree = Recursions.tree(subject, Math.max(2, (double) call.runs() / entered), entered);
            cutoff = OptionalInt.of(Recursions.cutoff(subject, tree));
            gain = new Gain(Recursions.share(subject), speedups.recursion(tree));
        } else {
            double rest = 1 - call.work() / Math.max(1, graph.work());
            gain = new Gain(
                    subject.share(),
                    speedups.taskLoop(tally, call.runs() * (layout.ordered() ? ORDERED_COST : 1), rest));
        }
        List<String> guarded = subject.names(graph.edges().stream().filter(terms.reduced()));
        return new TaskGroup(
                TaskGroup.Kind.SPMD,
                subject.function(),
                List.of(subject.span(call)),
                Optional.of(subject.location()),
                Optional.empty(),
                subject.spans(followers),
                privateData(call).stream()
                        .filter(name -> !isOwnAlias(name, guarded))
                        .toList(),
                guarded,
                cutoff,
                instances.contended(gain),
                Evidence.OBSERVED,
                layout);
    }

    /** In a recursion, a callee's name for the private instance of some data can be the loop's name for the shared one. */
    private boolean isOwnAlias(String name, List<String> guarded) {
        return guarded.contains(name) && graph.pieces().stream().anyMatch(graph::recurs);
    }

    private List<Piece> followers(Piece call) {
        Map<Integer, List<Edge>> outgoing = edges.stream().collect(Collectors.groupingBy(Edge::from));
        Set<Integer> reached = new TreeSet<>();
        Deque<Integer> work = new ArrayDeque<>(List.of(call.id()));
        while (!work.isEmpty()) {
            outgoing.getOrDefault(work.remove(), List.of()).stream()
                    .map(Edge::to)
                    .filter(reached::add)
                    .forEach(work::add);
        }
        return reached.stream().map(graph.pieces()::get).toList();
    }

    /** The work storage, and what the loop goes on to change or to declare anew while a task still needs it. */
    private List<String> privateData(Piece call) {
        LoopGraph loop = graph.loop().orElseThrow();
        Stream<String> scalars = call.reads().stream()
                .filter(variable -> loop.assigns(variable) && !loop.declares(variable))
                .flatMap(variable -> subject.name(variable).stream());

        Stream<String> locals = loop.assigned()
                .filter(loop::declares)
                .filter(variable -> graph.unit().variables().get(variable).addressTaken()
                        && CallGraph.automatic(graph.unit().variables().get(variable)))
                .boxed()
                .flatMap(variable -> subject.name(variable).stream());
        return Stream.of(scalars, locals, terms.privateData(subject).stream())
                .flatMap(names -> names)
                .distinct()
                .sorted()
                .toList();
    }
}
