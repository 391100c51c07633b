package advise.advisor.trust;

import static java.util.Objects.requireNonNull;

import advise.advisor.overlap.Subject;
import advise.findings.AnnotationCheck;
import advise.findings.Reliance;
import advise.model.Annotation;
import advise.model.Annotations;
import advise.model.Region;
import advise.model.Unit;
import advise.profile.Dependence;
import advise.profile.OutsideCall;
import advise.profile.Profile;
import advise.profile.Ref;
import advise.profile.RegionProfile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The outcome for a program's annotations.
 *
 * @param profile as the trusted annotations make it
 * @param checks in the order of the source
 * @param reliances for each loop that has any
 */
public record Trust(Profile profile, List<AnnotationCheck> checks, Map<Ref, List<Reliance>> reliances) {
    public static Trust of(Profile profile, Subject.Locator locator) {
        if (profile.program().units().stream()
                .allMatch(unit -> unit.annotations().equals(Annotations.NONE))) {
            return new Trust(profile, List.of(), Map.of());
        }
        var code = new ProfiledCode(profile, locator);
        List<Promise> promises = Promise.allIn(code);
        Map<Promise.Key, AnnotationCheck> checks = new LinkedHashMap<>();
        promises.forEach(promise -> checks.put(promise.key(), check(code, promise, promises)));
        Predicate<Promise> stands =
                promise -> requireNonNull(checks.get(promise.key())).outcome().isTrusted();
        var trusted = new Trusted(
                promises.stream().filter(stands).toList(),
                promises.stream().filter(stands.negate()).toList());
        return apply(
                code,
                trusted,
                Stream.concat(checks.values().stream(), misuses(code))
                        .distinct()
                        .sorted(Comparator.comparing(AnnotationCheck::location))
                        .toList());
    }

    private static AnnotationCheck check(ProfiledCode code, Promise promise, List<Promise> all) {
        return switch (promise.kind()) {
            case KILL, REF, MOD, KILLS, RETALIAS, CONSTRUCTOR -> new MemoryChecks(code, promise).check();
            case SCRATCH, NOCAPTURE, STATELESS, SYSCALL, COMMUTATIVE -> new CodeChecks(code, promise, all).check();
        };
    }

    private static Stream<AnnotationCheck> misuses(ProfiledCode code) {
        List<Unit> units = code.program().units();
        return IntStream.range(0, units.size())
                .boxed()
                .flatMap(unit -> units.get(unit).annotations().misuses().stream()
                        .map(misuse -> new AnnotationCheck(
                                code.locate(unit, misuse.place()),
                                AnnotationCheck.Outcome.IGNORED,
                                misuse.message(),
                                List.of())));
    }

    private static Trust apply(ProfiledCode code, Trusted trusted, List<AnnotationCheck> checks) {
        Profile all = code.profile();
        var calls = new PromisedCalls(code, trusted);
        Map<Ref, RegionProfile> regions = new TreeMap<>(all.regions());
        Map<Ref, List<Reliance>> reliances = new HashMap<>();
        for (Ref loop : all.regions().keySet()) {
            if (all.program().region(loop) instanceof Region.Loop) {
                var reuse = new Reuse(code, trusted, loop);
                regions.put(
                        loop,
                        excused(
                                all.of(loop),
                                reuse,
                                new Commutation(code, loop, trusted::commutes),
                                calls.in(loop, all.of(loop)),
                                calls.after(all.of(loop))));
                reliances.put(loop, new Reliances(code, trusted, loop, reuse).all());
            }
        }
        var profile = new Profile(
                trusted.program(code),
                all.runs(),
                all.leftOut(),
                all.work(),
                regions,
                all.counts(),
                all.sizes(),
                all.calls(),
                calls.everywhere(),
                all.observations(),
                all.initialReads());
        return new Trust(profile, checks, reliances);
    }

    private static RegionProfile excused(
            RegionProfile observed,
            Reuse reuse,
            Commutation commutation,
            List<OutsideCall> calls,
            List<OutsideCall> later) {
        List<Dependence> dependences = new ArrayList<>(reuse.dependences());
        dependences.removeAll(commutation.excused(dependences));
        return new RegionProfile(
                observed.tally(),
                observed.exclusiveWork(),
                List.copyOf(dependences),
                reuse.accesses(),
                commutation.remaining(calls),
                later,
                observed.gaps(),
                Set.of());
    }

    /** Whether iterations can overlap only with a lock, or with workspaces of their own. */
    public boolean needsSupport(Ref loop) {
        return reliances(loop).stream()
                .anyMatch(reliance ->
                        reliance.kind() == Annotation.Kind.COMMUTATIVE || reliance.kind() == Annotation.Kind.SCRATCH);
    }

    public List<Reliance> reliances(Ref loop) {
        return reliances.getOrDefault(loop, List.of());
    }
}
