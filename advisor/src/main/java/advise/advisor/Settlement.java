package advise.advisor;

import advise.advisor.overlap.LoopTerms;
import advise.findings.Blocker;
import advise.findings.Role;
import advise.findings.VariableRole;
import advise.model.Site;
import advise.model.Type;
import advise.profile.Access;
import advise.profile.Data;
import advise.profile.Dependence;
import advise.profile.Part;
import advise.units.Edge;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Tells the rules for overlap which of a loop's carried dependences the rules for parallel loops can remove. */
final class Settlement {
    /** A loop with one of these has effects that its graph does not show. */
    private static final Set<Blocker.Kind> OPAQUE = Set.of(
            Blocker.Kind.SIDE_ENTRY,
            Blocker.Kind.NO_RETURN,
            Blocker.Kind.ERRNO,
            Blocker.Kind.STACK_ALLOCATION,
            Blocker.Kind.UNKNOWN_CALL,
            Blocker.Kind.OTHER_THREADS,
            Blocker.Kind.RAN_UNTRACED);

    private final ObservedLoop loop;
    private final Set<Dependence> copied = new HashSet<>();
    private final Set<Dependence> reduced = new HashSet<>();
    private final Set<Access> linear = new HashSet<>();
    private final Set<Data> scalars = new HashSet<>();
    private final Set<String> blocked;
    private final Set<String> reductions;

    private Settlement(ObservedLoop loop, Notes notes) {
        this.loop = loop;
        blocked = notes.blockers().stream().map(Blocker::subject).collect(Collectors.toSet());
        reductions = notes.roles().stream()
                .filter(role -> role.role() == Role.REDUCTION)
                .map(VariableRole::name)
                .collect(Collectors.toSet());
        loop.inductions().inMemory().stream()
                .flatMap(variable -> loop.inductions().groups(variable).stream())
                .forEach(group -> linear.addAll(group.accesses()));
        loop.groups().byObject().stream()
                .filter(groups ->
                        groups.stream().anyMatch(group -> !group.carried().isEmpty()))
                .forEach(this::settle);
        for (ResultSlot slot : ResultSlot.in(loop)) {
            slot.group().carried().forEach(dependence -> (slot.reduces(dependence) ? reduced : copied).add(dependence));
        }
    }

    /** Whether the runs saw all that orders the loop's iterations. */
    static boolean isClear(ObservedLoop loop, Notes notes) {
        return loop.observed().tally().mostIterations() >= 2
                && notes.blockers().stream()
                        .noneMatch(blocker -> OPAQUE.contains(blocker.kind())
                                || blocker.subject().equals(Blocker.EXCEPTION));
    }

    static LoopTerms of(ObservedLoop loop, Notes notes) {
        var settlement = new Settlement(loop, notes);
        return new LoopTerms(
                settlement::isCopied,
                settlement::isHanded,
                settlement::isComputed,
                settlement::isReduced,
                loop.counting().isPresent() && loop.model().jumps().isEmpty(),
                notes.roles(),
                notes.advice());
    }

    private void settle(List<Group> ofObject) {
        Group whole = Group.union(ofObject);
        if (!whole.isOrdered()
                && whole.sites().allMatch(site -> site.shape() == Site.Shape.WHOLE)
                && loop.program()
                        .variable(whole.data())
                        .filter(variable -> variable.type() != Type.ARRAY && variable.type() != Type.RECORD)
                        .isPresent()) {
            scalars.add(whole.data());
        }
        List<Group> rest = new ArrayList<>();
        for (Group group : ofObject) {
            if (!group.carried().isEmpty() && group.reduction().isPresent()) {
                reduced.addAll(group.carried());
            } else {
                rest.add(group);
            }
        }
        for (Group group : Groups.byName(rest)) {
            if (!group.carried().isEmpty() && Privatization.conflicts(group).isEmpty()) {
                var trial = new Notes();
                Privatization.apply(group, trial);
                if (!trial.isBlocked()) {
                    copied.addAll(group.carried());
                }
            }
        }
    }

    private boolean isCopied(Edge edge) {
        return edge.cause() instanceof Edge.Memory memory && copied.contains(memory.dependence());
    }

    /** A reader with a copy of the value does not hold up the statement that assigns the next one. */
    private boolean isHanded(Edge edge) {
        return edge.cause() instanceof Edge.Memory memory
                && edge.from() != edge.to()
                && memory.dependence().kind() == Dependence.Kind.WAR
                && memory.dependence().toPart().kind() == Part.Kind.STATEMENT
                && (isLinear(memory) || scalars.contains(memory.dependence().data()));
    }

    private boolean isLinear(Edge.Memory memory) {
        return linear.contains(Groups.to(memory.dependence()));
    }

    private boolean isComputed(Edge edge) {
        return edge.cause() instanceof Edge.Memory memory
                ? isLinear(memory)
                : settledScalar(edge).filter(name -> !reductions.contains(name)).isPresent();
    }

    private boolean isReduced(Edge edge) {
        return edge.cause() instanceof Edge.Memory memory
                ? reduced.contains(memory.dependence())
                : settledScalar(edge).filter(reductions::contains).isPresent();
    }

    private Optional<String> settledScalar(Edge edge) {
        return edge.carried() && edge.cause() instanceof Edge.Scalar scalar
                ? Optional.of(loop.function().variable(scalar.variable()).name())
                        .filter(name -> !blocked.contains(name))
                : Optional.empty();
    }
}
