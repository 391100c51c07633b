package advise.advisor.overlap;

import advise.units.LineBuffers;
import advise.findings.Advice;
import advise.findings.Role;
import advise.findings.Staging;
import advise.findings.VariableRole;
import advise.model.Variable;
import advise.profile.Data;
import advise.profile.Dependence;
import advise.profile.Ref;
import advise.units.Edge;
import advise.units.Piece;
import advise.units.RegionGraph;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Says of a pipeline in source order where each piece runs, and what becomes of each variable. */
record Stager(
        Subject subject,
        LoopTerms terms,
        SourceOrder order,
        ToIntFunction<Piece> stage,
        IntPredicate ordered,
        Set<Data> keptByOneStage) {
    /** What an ordered stage has to itself can stay shared. */
    static Stager of(
            Subject subject, LoopTerms terms, SourceOrder order, ToIntFunction<Piece> stage, IntPredicate ordered) {
        Map<Data, Set<Integer>> stages = new HashMap<>();
        for (Edge edge : subject.graph().edges()) {
            if (edge.cause() instanceof Edge.Memory memory) {
                Stream.of(edge.from(), edge.to())
                        .map(subject.graph().pieces()::get)
                        .map(stage::applyAsInt)
                        .forEach(stages.computeIfAbsent(memory.dependence().data(), key -> new HashSet<>())::add);
            }
        }
        stages.values()
                .removeIf(
                        used -> used.size() > 1 || !ordered.test(used.iterator().next()));
        return new Stager(subject, terms, order, stage, ordered, stages.keySet());
    }

    Staging staging() {
        List<String> obstacles = new ArrayList<>();
        List<Staging.Owned> variables = new ArrayList<>();
        order.writers()
                .forEach((variable, writers) -> outsideMemory(variable, writers).ifPresent(variables::add));
        Set<String> copied = Set.copyOf(
                subject.names(graph().edges().stream().filter(terms.copied()).filter(this::needsCopy)));
        graph().edges().stream()
                .filter(terms.handed())
.filter(edge -> !LineBuffers.isReuse(edge, graph()))
                .filter(this::needsCopy)
                .filter(edge -> subject.name(edge).filter(copied::contains).isEmpty())
                .map(edge -> ((Edge.Memory) edge.cause()).dependence().data())
                .distinct()
                .forEach(data -> handed(data)
                        .ifPresentOrElse(
                                variables::add,
                                () -> obstacles.add("a later stage reads "
                                        + subject.names(on(data)).get(0) + ", which cannot be handed to it")));
        graph().edges().stream()
                .filter(edge -> LineBuffers.isReuse(edge, graph()))
                .flatMap(edge -> ((Edge.Memory) edge.cause()).dependence().data() instanceof Data.Named named ? Stream.of(owned(named.variable(), Staging.Flow.LINE, 0)) : Stream.empty())
                .distinct()
                .forEach(variables::add);
 graph().edges().stream() .filter(this::feedsTail)
                .filter(edge -> subject.name(edge).filter(copied::contains).isPresent())
                .map(edge -> ((Edge.Memory) edge.cause()).dependence().data())
                .distinct()
                .forEach(data -> forTail(data)
                        .ifPresentOrElse(
                                variables::add,
                                () -> obstacles.add("the step to the next iteration reads "
                                        + subject.names(on(data)).get(0) + ", which cannot be handed to it")));
        terms.roles().stream()
                .filter(role -> role.role() == Role.LASTPRIVATE && copied.contains(role.name()))
                .filter(role ->
                        variables.stream().noneMatch(owned -> owned.name().equals(role.name())))
                .filter(role -> writers(graph().edges().stream()
                                .filter(edge -> subject.name(edge).equals(Optional.of(role.name()))))
                        .anyMatch(order::precedesExit))
                .forEach(role -> obstacles.add(role.name()
                        + " is read after the loop, and an iteration may end the loop with it half written"));
        return new Staging(
                graph().pieces().stream().skip(1).map(this::placement).toList(),
                variables,
                only(copied),
                obstacles.stream().findFirst());
    }

    /** The data of which each iteration in flight needs its own copy. */
    List<String> privateData() {
        return subject.names(graph().edges().stream()
                .filter(terms.copied().or(terms.handed()))
                .filter(this::needsCopy));
    }

    private boolean needsCopy(Edge edge) {
        return edge.cause() instanceof Edge.Memory memory
                && !keptByOneStage.contains(memory.dependence().data());
    }

    private RegionGraph graph() {
        return subject.graph();
    }

    private Staging.Placement placement(Piece piece) {
        return new Staging.Placement(
                subject.locate(piece.start()),
                graph().callOf(piece)
                        .map(call ->
                                subject.locate(graph().unit().calls().get(call).place())),
                stage.applyAsInt(piece),
                order.isRotated(piece), graph().isOnWayOut(piece));
    }

    /** One that a single ordered stage has to itself can stay shared. */
    private Optional<Staging.Owned> outsideMemory(int variable, List<Piece> writers) {
        Ref ref = graph().region().sibling(variable);
        int home = stage.applyAsInt(writers.get(0));
        boolean inner = graph().loop().orElseThrow().declares(variable);
        if (order.carried().contains(variable)) {
            boolean readElsewhere = graph().pieces().stream()
                    .anyMatch(piece -> piece.reads().contains(variable) && stage.applyAsInt(piece) != home);
            return Optional.of(owned(ref, Staging.Flow.HANDED, home)).filter(found -> readElsewhere || inner);
        }
        return Optional.of(owned(ref, graph().isLiveAfter(variable) ? Staging.Flow.LAST : Staging.Flow.NOWHERE, home))
                .filter(found -> !inner);
    }

    private Optional<Staging.Owned> handed(Data data) {
        List<Integer> homes =
                writers(on(data)).map(stage::applyAsInt).distinct().toList();
        return data instanceof Data.Named named
                        && homes.size() == 1
                        && ordered.test(homes.get(0))
                        && subject.names(on(data))
                                .equals(List.of(subject.profile()
                                        .program()
                                        .variable(named.variable())
                                        .name()))
                ? Optional.of(owned(named.variable(), Staging.Flow.HANDED, homes.get(0)))
                : Optional.empty();
    }

    private boolean feedsTail(Edge edge) {
        return edge.cause() instanceof Edge.Memory memory
                && memory.dependence().kind() == Dependence.Kind.RAW
                && !order.isRotated(graph().pieces().get(edge.from()))
                && order.isRotated(graph().pieces().get(edge.to()));
    }

    /** The tail runs on the next iteration's thread, so it needs the whole of a private variable from the first stage. */
    private Optional<Staging.Owned> forTail(Data data) {
        return data instanceof Data.Named named && writers(on(data)).allMatch(piece -> stage.applyAsInt(piece) == 0)
                ? Optional.of(owned(named.variable(), Staging.Flow.HANDED, 0))
                        .filter(owned -> terms.advice().clauses().stream()
                                .anyMatch(role -> role.name().equals(owned.name())))
                : Optional.empty();
    }

    private Staging.Owned owned(Ref ref, Staging.Flow flow, int home) {
        Variable variable = subject.profile().program().variable(ref);
        return new Staging.Owned(variable.name(), subject.locator().locate(ref.unit(), variable.place()), flow, home);
    }

    private Stream<Edge> on(Data data) {
        return graph().edges().stream()
                .filter(edge -> edge.cause() instanceof Edge.Memory memory
                        && memory.dependence().data().equals(data));
    }

    private Stream<Piece> writers(Stream<Edge> edges) {
        return edges.flatMap(edge -> Subject.kind(edge).stream()
                        .flatMap(kind -> Stream.concat(
                                Stream.of(edge.from()).filter(from -> kind != Dependence.Kind.WAR),
                                Stream.of(edge.to()).filter(to -> kind != Dependence.Kind.RAW))))
                .map(graph().pieces()::get);
    }

    /** Reductions and linear variables stay as they are, in an ordered stage. */
    private Advice only(Set<String> copied) {
        Advice all = terms.advice();
        Predicate<VariableRole> isCopy = role -> role.role() != Role.REDUCTION && role.role() != Role.LINEAR;
        Set<String> outsideMemory = order.writers().keySet().stream()
                .flatMap(variable -> subject.name(variable).stream())
                .collect(Collectors.toSet());
        Set<String> kept = subject.names(graph().edges().stream().filter(terms.copied())).stream()
                .filter(name -> !copied.contains(name))
                .collect(Collectors.toSet());
        return new Advice(
                all.clauses().stream()
                        .filter(isCopy)
                        .filter(role -> !outsideMemory.contains(role.name()) && !kept.contains(role.name()))
                        .toList(),
                all.edits().stream()
                        .filter(edit ->
                                !edit.roles().isEmpty() && edit.roles().stream().allMatch(isCopy))
                        .filter(edit -> copied.contains(edit.subject())
                                || !(outsideMemory.contains(edit.subject()) || kept.contains(edit.subject())))
                        .toList(),
                List.of(),
                all.copies().stream()
                        .filter(copy -> copy.roles().stream().allMatch(isCopy))
                        .filter(copy ->
                                !copy.accesses().stream().allMatch(access -> keptByOneStage.contains(access.data())))
                        .toList());
    }
}
