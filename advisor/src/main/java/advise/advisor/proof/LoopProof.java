package advise.advisor.proof;

import advise.analysis.algebra.Fact;
import advise.analysis.algebra.Poly;
import advise.analysis.dependence.Dependences;
import advise.analysis.pointers.StoreSet;
import advise.analysis.symbolic.Moment;
import advise.analysis.symbolic.Reference;
import advise.analysis.symbolic.Trace;
import advise.findings.Doacross;
import advise.findings.Evidence;
import advise.findings.Pipeline;
import advise.findings.Role;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The proofs for a loop's verdicts. Data with a role is checked against it; all other accesses are tested in pairs. */
final class LoopProof {
    private final Attempt attempt;
    private final Dependences tests;
    private final Claims claims;
    private final EffectCheck effects;

    LoopProof(Attempt attempt, Claims claims) {
        this.attempt = attempt;
        this.claims = claims;
        tests = attempt.tests;
        effects = new EffectCheck(attempt);
    }

    Evidence parallel() {
        var guards = new Guards(attempt);
        new ScalarCheck(attempt, claims).check();
        checkEffects(effect -> false);
        List<Reference> shared = checkRoles(
                claims.memory(), (one, other) -> !attempt.hasFailed() && guards.separate(one, other), check -> false);
        Pairs.forEach(attempt, shared, (write, other) -> {
            if (tests.mayCarry(write, other) || (write.number() != other.number() && tests.mayCarry(other, write))) {
                attempt.doubt(
                        attempt.kindOf(write, other),
                        write,
                        other,
                        !attempt.hasFailed() && guards.keepApart(write, other));
            }
        });
        return attempt.evidence(guards.all());
    }

    /** Every dependence must start before the post, end after the wait, and span a distance that is waited for. */
    Evidence doacross(Doacross doacross) {
        new ScalarCheck(attempt, claims).check();
        checkEffects(effect -> false);
        BiPredicate<Reference, Reference> breaks = (from, to) -> tests.mayCarry(from, to)
                && (attempt.statement(from.moment()).end().line()
                                > doacross.postAfter().endLine()
                        || attempt.statement(to.moment()).place().line()
                                < doacross.waitBefore().start().line()
                        || hasOtherDistance(from, to, doacross.distances()));
        return ordered(checkRoles(claims.memory(), (one, other) -> false, check -> false), breaks);
    }

    /** Every dependence must stay in an ordered stage or lead to a later one. */
    Evidence pipeline(Pipeline pipeline) {
        var stages = new Stages(attempt, pipeline);
        checkEffects(stages::keepsOrder);
        List<Claims.Memory> copies = claims.memory().stream()
                .filter(claim -> !claim.has(Role.REDUCTION)
                        && !claim.has(Role.LINEAR)
                        && pipeline.privateData().contains(claim.roles().get(0).name()))
                .map(stages::staged)
                .toList();
        List<Reference> shared =
                checkRoles(copies, (one, other) -> false, check -> stages.isExact(check.claim(), check.members()));
        Set<Integer> common = shared.stream().map(Reference::number).collect(Collectors.toSet());
        Pairs.across(attempt, attempt.trace.references(), Moment::part, (write, other) -> {
            boolean lost = !common.contains(other.number()) && !stages.reaches(write, other);
            Reference first = write.number() <= other.number() ? write : other;
            if ((lost || !stages.follows(first, first.number() == write.number() ? other : write, false))
                    && tests.mayMeetWithin(write, other)) {
                attempt.doubt(attempt.kindOf(write, other), write, other, false);
            }
        });
        return ordered(
                shared,
                (from, to) -> !stages.follows(from, to, true)
                        && !stages.isHandedOn(from, to)
                        && !stages.hasOwnLine(from, to)
                        && tests.mayCarry(from, to));
    }

    private Evidence ordered(List<Reference> shared, BiPredicate<Reference, Reference> breaks) {
        Pairs.forEach(attempt, shared, (write, other) -> {
            if (breaks.test(write, other) || breaks.test(other, write)) {
                attempt.doubt(attempt.kindOf(write, other), write, other, false);
            }
        });
        return attempt.evidence(List.of());
    }

    /** A wait for the iteration just before is one for all earlier ones. */
    private boolean hasOtherDistance(Reference from, Reference to, List<Long> distances) {
        Poly counter = Poly.of(tests.loop().counter());
        for (int gap = 0; gap <= distances.size() && distances.get(0) > 1; gap++) {
            long least = gap == 0 ? 1 : distances.get(gap - 1) + 1;
            long most = gap == distances.size() ? Integer.MAX_VALUE : distances.get(gap) - 1;
            if (tests.mayCarry(
                    from,
                    to,
                    twin -> Fact.between(Poly.of(least), twin.apply(counter).minus(counter), Poly.of(most)))) {
                return true;
            }
        }
        return false;
    }

    private void checkEffects(Predicate<Trace.Effect> inOrder) {
        effects.check(inOrder);
        effects.checkErrno(moment -> true, attempt.loop().continuations());
    }

    /** Returns the accesses that stay shared. */
    private List<Reference> checkRoles(
            List<Claims.Memory> memory, BiPredicate<Reference, Reference> separate, Predicate<RoleCheck> exact) {
        StoreSet errno = EffectCheck.errno(attempt);
        List<Reference> lasting = attempt.trace.references().stream()
                .filter(access -> tests.outlivesIteration(access)
                        && !access.touch().objects().equals(errno))
                .toList();
        Set<Integer> copied = new HashSet<>();
        List<RoleCheck> checks = memory.stream()
                .map(claim -> new RoleCheck(attempt, claim, lasting))
                .toList();
        for (RoleCheck check : checks) {
            Set<Integer> own = check.members().stream().map(Reference::number).collect(Collectors.toSet());
            check.check(
                    lasting.stream()
                            .filter(access -> !own.contains(access.number()))
                            .toList(),
                    separate,
                    exact.test(check));
            copied.addAll(own);
        }
        return lasting.stream()
                .filter(access -> !copied.contains(access.number()))
                .toList();
    }
}
