package advise.advisor.overlap;

import advise.findings.Gain;
import advise.findings.Pipeline;
import advise.findings.Stage;
import advise.findings.Staging;
import advise.profile.Dependence;
import advise.profile.Tally;
import advise.units.Condensation;
import advise.units.Edge;
import advise.units.LineBuffers;
import advise.units.Output;
import advise.units.Piece;
import advise.units.RegionGraph;
import advise.units.SideEffect;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Groups the cycles of a loop's graph into stages, so that every dependence stays in its stage or leads to a later one.
 *
 * <p>Ordered and replicable stages take turns, each with all the components that are ready for it. A replicable stage
 * with little work then joins its neighbours, and an ordered one that would hold up the others is cut.
 */
public final class PipelineRule {
    /** The share of a loop's work that must lie outside its heaviest ordered stage. */
    static final double LEAST_OVERLAP = 0.15;
    /** The same in cycles an iteration. A few operations are no stage: a processor overlaps those by itself. */
    static final double LEAST_CYCLES = 25;

    private static final double LEAST_STAGE = 0.05;

    private record Draft(List<Integer> components, boolean replicable) {}

    private final Subject subject;
    private final List<Edge> edges;
    private final Condensation cycles;
    private final double total;
    private final Optional<Output> queued;
    private final List<Draft> drafts;

    private PipelineRule(Subject subject, List<Edge> edges, Optional<Output> queued) {
        this.subject = subject;
        this.edges = edges;
        this.queued = queued;
        Set<Integer> awaiting =
                edges.stream().filter(Edge::carried).map(Edge::to).collect(Collectors.toSet());
        // A call stays with the assignment of its result.
        Stream<Edge> ties = subject.graph().pieces().stream()
                .filter(subject.graph()::endsCall)
                .filter(piece -> !awaiting.contains(piece.id()))
                .map(piece -> new Edge(piece.id(), piece.id() - 1, 0, new Edge.Control()));
        cycles = new Condensation(
                subject.graph().pieces(), Stream.concat(edges.stream(), ties).toList());
        total = Math.max(1, subject.graph().work());
        drafts = balance(absorbLight(alternate()));
    }

    /** Output is taken out of the code that makes it only where that lets much more overlap. */
    public static Optional<Pipeline> find(Subject subject, LoopTerms terms) {
        List<Edge> edges = terms.remaining(subject.graph()).stream()
                .filter(edge -> !isPastErrorCheck(edge, subject.graph()) && !LineBuffers.isReuse(edge, subject.graph()))
                .toList();
        var plain = new PipelineRule(subject, edges, Optional.empty());
        PipelineRule best = subject.graph()
                .queueableOutput()
                .map(output -> new PipelineRule(
                        subject, edges.stream().filter(edge -> !isOutput(edge)).toList(), Optional.of(output)))
                .filter(queued -> queued.bottleneck() < plain.bottleneck() - LEAST_OVERLAP)
                .orElse(plain);
        return overlapsEnough(subject.tally(), 1 - best.bottleneck())
                ? Optional.of(best.inSourceOrder(terms))
                : Optional.empty();
    }

    /** The block that ends every iteration depends on a test that stays in the loop only if that may end the program. */
    private static boolean isPastErrorCheck(Edge edge, RegionGraph graph) {
        return edge.cause() instanceof Edge.Control
                && edge.from() != 0
                && edge.to() != 0
                && !graph.mayLeaveAfter(graph.pieces().get(edge.from()))
                && List.copyOf(graph.loop().orElseThrow().latches())
                        .equals(List.of(graph.pieces().get(edge.to()).block()));
    }

    /** Stages that follow each other in the source can be written without moving code, which is worth a little overlap. */
    private Pipeline inSourceOrder(LoopTerms terms) {
        var order = new SourceOrder(subject.graph(), edges, piece -> stageOf(piece) == 0);
        var ordered = new PipelineRule(
                subject, Stream.concat(edges.stream(), order.edges().stream()).toList(), queued);
        if (ordered.bottleneck() > bottleneck() + LEAST_OVERLAP
                || !overlapsEnough(subject.tally(), 1 - ordered.bottleneck())) {
            return pipeline(terms.privateData(subject), Optional.empty());
        }
        var stager = Stager.of(
                subject,
                terms,
                order,
                ordered::stageOf,
                stage -> !ordered.drafts.get(stage).replicable());
        return ordered.pipeline(stager.privateData(), Optional.of(stager.staging()));
    }

    private int stageOf(Piece piece) {
        return IntStream.range(0, drafts.size())
                .filter(stage -> drafts.get(stage).components().contains(cycles.componentOf(piece.id())))
                .findFirst()
                .orElseThrow();
    }

    private static boolean isOutput(Edge edge) {
        return edge.cause() instanceof Edge.Unseen unseen && unseen.effect().isOutput();
    }

    /** The share of the heaviest ordered stage. */
    private double bottleneck() {
        return drafts.stream()
                .filter(draft -> !draft.replicable())
                .mapToDouble(this::share)
                .reduce(queuedShare(), Math::max);
    }

    private double queuedShare() {
        return queued.map(output -> Math.min(1, output.work() / total)).orElse(0.0);
    }

    private Pipeline pipeline(List<String> privateData, Optional<Staging> staging) {
        List<Stage> stages = Stream.concat(
                        drafts.stream().map(this::stage), queued.stream().map(this::outputStage))
                .toList();
        var gain = new Gain(subject.share(), subject.speedups().pipeline(subject.tally(), bottleneck(), stages.size()));
        return new Pipeline(stages, privateData, splitsStreams(), queued.isPresent(), gain, staging);
    }

    private Stage outputStage(Output output) {
        return new Stage(
                output.calls().stream().map(subject::span).distinct().toList(),
                queuedShare(),
                false,
                List.of(),
                output.calls().stream()
                        .map(SideEffect::name)
                        .distinct()
                        .sorted()
                        .toList());
    }

    /** Whether a loop is worth the search. */
    public static boolean isHeavyEnough(Tally tally) {
        return overlapsEnough(tally, 1);
    }

    static boolean overlapsEnough(Tally tally, double overlap) {
        return overlap >= LEAST_OVERLAP && overlap * tally.work() >= LEAST_CYCLES * tally.iterations();
    }

    private List<Draft> alternate() {
        int[] phases = new int[cycles.size()];
        Arrays.fill(phases, -1);
        Map<Integer, List<Integer>> byPhase = new TreeMap<>();
        IntStream.range(0, cycles.size()).forEach(component -> place(component, phases, byPhase));
        return byPhase.entrySet().stream()
                .map(phase -> new Draft(phase.getValue(), phase.getKey() % 2 == 1))
                .toList();
    }

    /** Even phases are ordered. What a replicable stage hands to a later iteration must pass through an ordered one. */
    private int place(int component, int[] phases, Map<Integer, List<Integer>> byPhase) {
        if (phases[component] < 0) {
            int parity = component != 0 && cycles.carried(component).findAny().isEmpty() ? 1 : 0;
            int phase = 0;
            for (Edge edge : cycles.incoming(component)) {
                int source = cycles.componentOf(edge.from());
                if (source != component) {
                    int before = place(source, phases, byPhase);
                    phase = Math.max(phase, edge.carried() && before % 2 == 1 ? before + 1 : before);
                    parity = edge.carried() && before % 2 == 1 && share(component) < LEAST_STAGE ? 0 : parity;
                }
            }
            phases[component] = phase % 2 == parity ? phase : phase + 1;
            byPhase.computeIfAbsent(phases[component], key -> new ArrayList<>()).add(component);
        }
        return phases[component];
    }

    private List<Draft> absorbLight(List<Draft> phases) {
        List<Draft> merged = new ArrayList<>();
        for (Draft draft : phases) {
            boolean replicable = draft.replicable() && share(draft) >= LEAST_STAGE;
            if (!replicable
                    && !merged.isEmpty()
                    && !merged.get(merged.size() - 1).replicable()) {
                merged.get(merged.size() - 1).components().addAll(draft.components());
            } else {
                merged.add(new Draft(new ArrayList<>(draft.components()), replicable));
            }
        }
        return merged;
    }

    /** No ordered stage needs to be much longer than the longest cycle. */
    private List<Draft> balance(List<Draft> merged) {
        double longest = merged.stream()
                .filter(draft -> !draft.replicable())
                .flatMap(draft -> draft.components().stream())
                .mapToDouble(this::share)
                .max()
                .orElse(0);
        double limit = Math.max(longest + LEAST_STAGE, 1.0 / 4);
        return merged.stream()
                .flatMap(draft -> draft.replicable() ? Stream.of(draft) : cut(draft, limit).stream())
                .toList();
    }

    private List<Draft> cut(Draft draft, double limit) {
        List<Draft> parts = new ArrayList<>();
        double filled = 0;
        for (int component : draft.components()) {
            if (parts.isEmpty() || (filled + share(component) > limit && filled >= LEAST_STAGE)) {
                parts.add(new Draft(new ArrayList<>(), false));
                filled = 0;
            }
            parts.get(parts.size() - 1).components().add(component);
            filled += share(component);
        }
        return parts;
    }

    private double share(int component) {
        return cycles.pieces(component).stream().mapToDouble(Piece::work).sum() / total;
    }

    private double share(Draft draft) {
        return draft.components().stream().mapToDouble(this::share).sum();
    }

    private Stream<Piece> pieces(Draft draft) {
        return draft.components().stream().flatMap(component -> cycles.pieces(component).stream());
    }

    private Stage stage(Draft draft) {
        Set<Integer> own = Set.copyOf(draft.components());
        Map<Boolean, List<Edge>> fromWithin = edges.stream()
                .filter(edge -> own.contains(cycles.componentOf(edge.to())))
                .collect(Collectors.partitioningBy(edge -> own.contains(cycles.componentOf(edge.from()))));
        return new Stage(
                subject.spans(pieces(draft).toList()),
                remainingShare(draft),
                draft.replicable(),
                subject.names(fromWithin.getOrDefault(false, List.of()).stream()
                        .filter(edge -> Subject.kind(edge).equals(Optional.of(Dependence.Kind.RAW)))),
                subject.names(fromWithin.getOrDefault(true, List.of()).stream().filter(Edge::carried)));
    }

    private boolean splitsStreams() {
        long readers = drafts.stream()
                .filter(draft -> has(draft, effect -> effect.usesStream() && !effect.isOutput()))
                .count();
        long users = drafts.stream()
                .filter(draft -> has(draft, SideEffect::usesStream))
                .count();
        return readers > 0 && (queued.isPresent() || users > 1);
    }

    private boolean has(Draft draft, Predicate<SideEffect> wanted) {
        return pieces(draft)
                .flatMap(piece -> subject.graph().effects(piece).stream())
                .anyMatch(wanted);
    }

    /** Without what a stage gives up to the queue. */
    private double remainingShare(Draft draft) {
        double writers = drafts.stream()
                .filter(other -> has(other, SideEffect::isOutput))
                .mapToDouble(this::share)
                .sum();
        return share(draft)
                * (writers > 0 && has(draft, SideEffect::isOutput) ? Math.max(0, 1 - queuedShare() / writers) : 1);
    }
}
