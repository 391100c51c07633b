package advise.advisor.overlap;

import advise.findings.Advice;
import advise.findings.Edit;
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
        Set<String> copied = Set.copyOf(
                subject.names(graph().edges().stream().filter(terms.copied()).filter(this::needsCopy)));
        var handing = new Handing(this, copied);
        List<Staging.Owned> variables = new ArrayList<>();
        order.writers()
                .forEach((variable, writers) -> outsideMemory(variable, writers).ifPresent(variables::add));
        variables.addAll(handing.variables());
        return new Staging(
                graph().pieces().stream().skip(1).map(this::placement).toList(),
                variables,
                only(copied, handing),
                handing.obstacle());
    }

    /** The data of which each iteration in flight needs its own copy. */
    List<String> privateData() {
        return subject.names(graph().edges().stream()
                .filter(terms.copied().or(terms.handed()))
                .filter(this::needsCopy));
    }

    boolean needsCopy(Edge edge) {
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
                order.isRotated(piece),
                graph().isOnWayOut(piece));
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

    /** What the loop's test writes is killed only at the end of the body, so the first iteration needs its old contents. */
    private List<VariableRole> started(List<VariableRole> roles) {
        List<Integer> tests = List.copyOf(graph().loop().orElseThrow().loop().tests());
        Set<String> names = Set.copyOf(subject.names(graph().edges().stream()
                .filter(terms.copied())
                .filter(edge -> writers(Stream.of(edge)).anyMatch(piece -> tests.contains(piece.block())))));
        return roles.stream()
                .map(role -> role.role() == Role.PRIVATE && names.contains(role.name())
                        ? VariableRole.of(role.name(), Role.FIRSTPRIVATE)
                        : role)
                .toList();
    }

    Staging.Owned owned(Ref ref, Staging.Flow flow, int home) {
        Variable variable = subject.profile().program().variable(ref);
        return new Staging.Owned(variable.name(), subject.locator().locate(ref.unit(), variable.place()), flow, home);
    }

    Stream<Piece> writers(Stream<Edge> edges) {
        return edges.flatMap(edge -> Subject.kind(edge).stream()
                        .flatMap(kind -> Stream.concat(
                                Stream.of(edge.from()).filter(from -> kind != Dependence.Kind.WAR),
                                Stream.of(edge.to()).filter(to -> kind != Dependence.Kind.RAW))))
                .map(graph().pieces()::get);
    }

    /** Reductions and linear variables stay as they are, in an ordered stage. */
    private Advice only(Set<String> copied, Handing handing) {
        Advice all = terms.advice();
        Predicate<VariableRole> isCopy = role -> role.role() != Role.REDUCTION && role.role() != Role.LINEAR;
        Set<String> outsideMemory = order.writers().keySet().stream()
                .flatMap(variable -> subject.name(variable).stream())
                .collect(Collectors.toSet());
        Set<String> kept = subject.names(graph().edges().stream().filter(terms.copied())).stream()
                .filter(name -> !copied.contains(name))
                .collect(Collectors.toSet());
        List<Advice.Copy> needed = all.copies().stream()
                .filter(copy -> copy.roles().stream().allMatch(isCopy))
                .filter(copy -> !copy.accesses().stream().allMatch(access -> keptByOneStage.contains(access.data())))
                .toList();
        return new Advice(
                all.clauses().stream()
                        .filter(isCopy)
                        .filter(role -> !outsideMemory.contains(role.name())
                                && !kept.contains(role.name())
                                && !handing.has(role.name()))
                        .toList(),
                all.edits().stream()
                        .filter(edit ->
                                !edit.roles().isEmpty() && edit.roles().stream().allMatch(isCopy))
                        .filter(edit -> copied.contains(edit.subject())
                                || !(outsideMemory.contains(edit.subject()) || kept.contains(edit.subject())))
                        .filter(edit -> isBehind(needed, edit) || !isBehind(all.copies(), edit))
                        .map(edit -> new Edit(edit.kind(), edit.subject(), started(edit.roles())))
                        .toList(),
                List.of(),
                needed.stream()
                        .map(copy -> new Advice.Copy(started(copy.roles()), copy.accesses()))
                        .toList());
    }

    private static boolean isBehind(List<Advice.Copy> copies, Edit edit) {
        return copies.stream().anyMatch(copy -> copy.roles().equals(edit.roles()));
    }
}
