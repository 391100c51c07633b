package advise.advisor.trust;

import advise.model.Annotation;
import advise.model.Annotations;
import advise.model.Contract;
import advise.model.Unit;
import advise.profile.Program;
import advise.profile.Ref;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The annotations that no run refuted, by the calls that they apply to. */
final class Trusted {
    private final Set<Promise.Key> keys;
    private final Set<Ref> voided;
    private final Map<Ref, List<Promise>> byCall = new HashMap<>();

    /** One false annotation voids the whole contract of its function, whose hooks were compiled in with it. */
    Trusted(List<Promise> standing, List<Promise> fallen) {
        voided = fallen.stream().flatMap(promise -> promise.calls().stream()).collect(Collectors.toSet());
        List<Promise> trusted = standing.stream()
                .filter(promise -> promise.kind() == Annotation.Kind.SYSCALL
                        || promise.calls().stream().noneMatch(voided::contains))
                .toList();
        keys = trusted.stream().map(Promise::key).collect(Collectors.toSet());
        trusted.forEach(promise -> promise.calls()
                .forEach(call ->
                        byCall.computeIfAbsent(call, key -> new ArrayList<>()).add(promise)));
    }

    List<Promise> at(Ref call) {
        return byCall.getOrDefault(call, List.of());
    }

    Optional<Promise> at(Ref call, Annotation.Kind kind) {
        return at(call).stream().filter(promise -> promise.kind() == kind).findFirst();
    }

    boolean has(Ref call, Annotation.Kind kind) {
        return at(call, kind).isPresent();
    }

    /** Whether the calls may run in any order. Effects outside the process always keep theirs. */
    boolean commutes(Ref call) {
        return has(call, Annotation.Kind.COMMUTATIVE) && !has(call, Annotation.Kind.SYSCALL);
    }

    boolean isVoid(Ref call) {
        return voided.contains(call);
    }

    /** The program with no other annotations. */
    Program program(ProfiledCode code) {
        List<Unit> units = code.program().units();
        return new Program(IntStream.range(0, units.size())
                .mapToObj(unit -> units.get(unit).withAnnotations(of(code, unit)))
                .toList());
    }

    private Annotations of(ProfiledCode code, int unit) {
        Annotations all = code.program().units().get(unit).annotations();
        SortedMap<Integer, Annotation> statements = new TreeMap<>(all.statements());
        statements.values().removeIf(annotation -> !keys.contains(Promise.Key.of(code, unit, "", annotation)));
        SortedMap<String, Contract> contracts = new TreeMap<>(all.contracts());
        contracts
                .entrySet()
                .removeIf(entry -> entry.getValue().annotations().stream()
                        .anyMatch(
                                annotation -> !keys.contains(Promise.Key.of(code, unit, entry.getKey(), annotation))));
        return new Annotations(statements, contracts, all.loans(), all.misuses());
    }
}
