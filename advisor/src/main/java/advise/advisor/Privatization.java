package advise.advisor;

import advise.findings.Blocker;
import advise.findings.Role;
import advise.findings.VariableRole;
import advise.flow.MemberStores;
import advise.model.Site;
import advise.profile.Access;
import advise.profile.Dependence;
import advise.profile.Usage;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A private copy removes the dependences on data that iterations only reuse: no value goes from one to another, none
 * overwrites a value from before the loop that another needs, and only the last leaves values that are read later.
 */
final class Privatization {
    private Privatization() {}

    static void apply(Group group, Notes notes) {
        List<Dependence> conflicts = conflicts(group);
        if (!conflicts.isEmpty()) {
            conflicts.forEach(dependence -> notes.block(blocker(group.loop().program(), dependence)));
            return;
        }
        Optional<Blocker> unseen = LaterReads.unseen(group.loop(), group);
        if (unseen.isPresent() && !group.alwaysAssigned().orElse(false)) {
            notes.block(unseen.get());
            return;
        }
        boolean last = unseen.isPresent() || group.liveOut() != Usage.LiveOut.NONE;
        // The last iteration's copy replaces all of the data, also the parts that the loop never wrote.
        boolean first = (group.isExposed() && mayHoldOlderValues(group))
                || (last && group.sites().anyMatch(site -> site.shape() != Site.Shape.WHOLE));
        Stream<Role> roles = Stream.of(Role.PRIVATE, Role.FIRSTPRIVATE, Role.LASTPRIVATE)
                .filter(role -> switch (role) {
                    case FIRSTPRIVATE -> first;
                    case LASTPRIVATE -> last;
                    default -> !first && !last;
                });
        String name = group.names().get(0);
        Clauses.give(group, roles.map(role -> VariableRole.of(name, role)).toList(), notes);
    }

    /** The carried dependences that a private copy does not remove. */
    static List<Dependence> conflicts(Group group) {
        boolean mustStayOne = group.isOrdered() || group.sites().anyMatch(site -> site.kind() == Site.Kind.FREE);
        if (!mustStayOne && refillsBitFields(group)) {
            return List.of();
        }
        boolean lastIsNotEnough = group.liveOut() == Usage.LiveOut.ANY_ITERATION
                || (group.liveOut() == Usage.LiveOut.LAST_ITERATION
                        && !group.alwaysAssigned().orElse(true));
        List<Dependence> conflicts = group.carried().stream()
                .filter(dependence -> switch (dependence.kind()) {
                    case RAW -> true;
                    case WAR -> dependence.exposed();
                    case WAW -> mustStayOne || lastIsNotEnough;
                })
                .toList();
        return conflicts.isEmpty() && (mustStayOne || lastIsNotEnough) ? group.carried() : conflicts;
    }

    private static boolean refillsBitFields(Group group) {
        ObservedLoop loop = group.loop();
        Group whole = Group.union(loop.groups().of(group.data()));
        return whole.sites().anyMatch(site -> site.shape() == Site.Shape.MEMBER)
                && whole.sites().noneMatch(site -> site.shape() == Site.Shape.INDIRECT)
                && whole.accesses().stream().allMatch(access -> loop.owns(access.site()))
                && !loop.reentered()
                && MemberStores.refillsBitFields(
                        loop.graph(),
                        whole.sites().findFirst().orElseThrow().root(),
                        whole.writes().map(write -> write.site().index()).collect(Collectors.toSet()));
    }

    /** Reading what was never written, such as a struct's padding, also counts as exposed, but needs no copy. */
    private static boolean mayHoldOlderValues(Group group) {
        ObservedLoop loop = group.loop();
        OptionalInt local = loop.function().local(group.data());
        return local.isEmpty()
                || group.liveOut() != Usage.LiveOut.NONE
                || loop.reentered()
                || loop.isMentionedOutside(
                        local.getAsInt(), loop.function().graph().blocks());
    }

    private static Blocker blocker(ObservedProgram program, Dependence dependence) {
        Access from = Groups.from(dependence);
        Access to = Groups.to(dependence);
        String name = program.site(dependence.kind() == Dependence.Kind.WAR ? from : to)
                .name();
        Blocker.Kind kind = Blocker.Kind.valueOf(dependence.kind().name());
        return new Blocker(kind, name, program.locate(from), program.locate(to), dependence.distance());
    }
}
