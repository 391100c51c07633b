package advise.advisor.proof;

import advise.analysis.algebra.Poly;
import advise.analysis.dependence.Dependences;
import advise.analysis.effects.Touch;
import advise.analysis.pointers.Members;
import advise.analysis.pointers.StoreSet;
import advise.analysis.symbolic.Path;
import advise.analysis.symbolic.Reference;
import advise.findings.Doubt;
import advise.findings.Reducer;
import advise.findings.Role;
import advise.model.Unit;
import advise.profile.Access;
import advise.profile.Program;
import advise.profile.Ref;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Confirms that a copy for each thread, or a reduction, serves for some data in memory on every input. */
final class RoleCheck {
    private final Attempt attempt;
    private final Dependences tests;
    private final Claims.Memory claim;
    private final List<Reference> members;

    RoleCheck(Attempt attempt, Claims.Memory claim, List<Reference> accesses) {
        this.attempt = attempt;
        this.claim = claim;
        tests = attempt.tests;
        Program program = attempt.program.pointsTo().program();
        StoreSet objects =
                attempt.program.pointsTo().objectsOf(claim.accesses().get(0).data());
        Set<Ref> sites = claim.accesses().stream().map(Access::site).collect(Collectors.toSet());
        Set<String> names =
                sites.stream().map(site -> program.site(site).name()).collect(Collectors.toSet());
        Set<Integer> unrun = attempt.loop().blocks().stream()
                .filter(block -> !attempt.runs.ran(attempt.trace.code().ref(), block))
                .flatMap(block -> attempt.trace.code().actions(block).stream())
                .map(action -> action.step().statement())
                .collect(Collectors.toSet());
        // Code that never ran gets at the copy only if it is the loop's own, and uses a name that the rest does.
        members = accesses.stream()
                .filter(access ->
                        access.touch().objects().meets(objects) && access.spot().site() != Unit.NONE)
                .filter(access -> unrun.contains(access.moment().statement())
                        ? access.spot().function().equals(attempt.trace.code().ref())
                                && names.contains(access.spot().name())
                        : sites.contains(site(access))
                                || sites.contains(site(access)
                                        .sibling(program.site(site(access)).repeats())))
                .toList();
    }

    Claims.Memory claim() {
        return claim;
    }

    /** The accesses that go to the copy. */
    List<Reference> members() {
        return members;
    }

    /** {@code others} are all other accesses, and {@code separate} tries to keep two apart by a guard. An {@code exact} copy always holds what the original would. */
    void check(List<Reference> others, BiPredicate<Reference, Reference> separate, boolean exact) {
        if (members.isEmpty() || attempt.isOver()) {
            return;
        }
        Reference first = members.get(0);
        StoreSet objects =
                StoreSet.union(members.stream().map(member -> member.touch().objects()));
        members.stream()
                .filter(member ->
                        member.base().filter(base -> !tests.loop().varies(base)).isEmpty()
                                || !member.base().equals(first.base()))
                .findFirst()
                .filter(stray -> !tests.isSingle(objects))
                .ifPresent(stray -> attempt.doubt(Doubt.Kind.OTHER_USE, first.spot(), stray.spot()));
        if (!exact) {
            checkRoles(objects);
        }
        for (Reference other : others) {
            for (Reference member :
                    !attempt.isOver() && other.touch().objects().meets(objects) ? members : List.<Reference>of()) {
                if (attempt.allowsPair() && !attempt.doubts(member, other) && interferes(member, other)) {
                    boolean guarded = !member.base().equals(other.base())
                            && !(other.writes() && restoresNeighbours())
                            && separate.test(member, other);
                    attempt.doubt(
                            member.base().equals(other.base()) ? Doubt.Kind.OTHER_USE : Doubt.Kind.MAY_OVERLAP,
                            member,
                            other,
                            guarded);
                }
            }
        }
    }

    /**
     * A guard covers the bytes that the loop uses, but a copy may be of all the object. If it starts as the original and
     * goes back there, it undoes what another pointer has written beside those bytes.
     */
    private boolean restoresNeighbours() {
        boolean restores = claim.has(Role.LASTPRIVATE)
                || claim.roles().get(0).operator().stream()
                        .anyMatch(operator -> operator != Reducer.SUM && operator != Reducer.PRODUCT);
        return restores
                && !members.stream()
                        .allMatch(member -> member.place()
                                .flatMap(Reference.Bytes::path)
                                .filter(path -> path instanceof Path.Name || isPointedAt(path))
                                .isPresent());
    }

    /** As {@code *p} and {@code p->count} are, which get a copy of their own. */
    private static boolean isPointedAt(Path path) {
        return path instanceof Path.Member member
                ? isPointedAt(member.base())
                : path instanceof Path.Index element
                        && element.base() instanceof Path.Pointee
                        && element.index().equals(Poly.ZERO);
    }

    private boolean interferes(Reference member, Reference other) {
        boolean sameVariable =
                claim.whole() && member.base().isPresent() && member.base().equals(other.base());
        return (sameVariable
                        || tests.mayMeetWithin(member, other)
                        || tests.mayCarry(member, other)
                        || tests.mayCarry(other, member))
                && !attempt.isRuledOut(other.moment());
    }

    private void checkRoles(StoreSet objects) {
        Optional<Reducer> operator = claim.roles().get(0).operator();
        if (operator.isPresent()) {
            refute(Doubt.Kind.OTHER_USE, member -> !attempt.runs.updates(site(member), operator.get()));
            return;
        }
        if (claim.has(Role.LINEAR)) {
            Set<Poly> linear = attempt.trace.iteration().orElseThrow().linearCells();
            refute(
                    Doubt.Kind.COUNT,
                    member -> member.place()
                            .filter(bytes -> linear.contains(bytes.address()))
                            .isEmpty());
        } else {
            refute(
                    Doubt.Kind.STALE_READ,
                    member -> !member.writes()
                            && !tests.exposed(member).isEmpty()
                            && (!claim.has(Role.FIRSTPRIVATE) || isWrittenElsewhen(member)));
        }
        boolean keptUp = claim.has(Role.LINEAR)
                ? !claim.has(Role.PRIVATE)
                : claim.has(Role.LASTPRIVATE)
                        && members.stream().filter(Reference::writes).allMatch(tests::isAlwaysOverwritten);
        if (!keptUp && !attempt.isOver() && !attempt.doubts(Doubt.Kind.STALE_READ)) {
            List<Members> parts = members.stream()
                    .filter(Reference::writes)
                    .map(member -> member.touch().members())
                    .distinct()
                    .toList();
            attempt.laterRead(
                            attempt.loop().continuations(),
                            new Touch(false, objects, parts.size() == 1 ? parts.get(0) : Members.ANY))
                    .ifPresent(read ->
                            attempt.doubt(Doubt.Kind.LIVE_AFTER, members.get(0).spot(), read));
        }
    }

    private boolean isWrittenElsewhen(Reference read) {
        return members.stream()
                .anyMatch(write -> write.writes()
                        && (tests.mayCarry(write, read) || tests.mayCarry(read, write))
                        && !tests.isOverwrittenBefore(write, read)
                        && !tests.isKilledAfter(write));
    }

    private void refute(Doubt.Kind kind, Predicate<Reference> breaks) {
        members.stream()
                .takeWhile(member -> !attempt.isOver())
                .filter(breaks)
                .filter(member -> !attempt.isRuledOut(member.moment()))
                .findFirst()
                .ifPresent(member -> attempt.doubt(kind, member.spot(), member.spot()));
    }

    private static Ref site(Reference access) {
        return access.spot().function().sibling(access.spot().site());
    }
}
