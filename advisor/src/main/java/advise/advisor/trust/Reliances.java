package advise.advisor.trust;

import advise.findings.Reliance;
import advise.model.Annotation;
import advise.profile.Data;
import advise.profile.Dependence;
import advise.profile.Observation;
import advise.profile.Ref;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Names the trusted annotations that a loop's advice may rest on, those in code that never ran too. */
record Reliances(ProfiledCode code, Trusted trusted, Ref loop, Reuse reuse) {
    List<Reliance> all() {
        return code.callsReached(loop)
                .flatMap(call -> trusted.at(call).stream()
                        .filter(promise -> matters(call, promise))
                        .map(promise -> new Reliance(
                                promise.kind(),
                                promise.key().location(),
                                promise.subject(),
                                construction(call),
                                reuse.workspace(call))))
                .distinct()
                .sorted(Comparator.comparing(Reliance::location))
                .toList();
    }

    private boolean matters(Ref call, Promise promise) {
        return switch (promise.kind()) {
            case KILL ->
                !code.ran(call)
                        || code.reached(call, loop, Observation.Kind.REACHED).anyMatch(contended()::contains);
            case SCRATCH ->
                !code.ran(call)
                        || reuse.usesWorkspace(call)
                        || code.reached(call, loop, Observation.Kind.REACHED)
                                .findAny()
                                .isEmpty();
            case COMMUTATIVE -> true;
            default -> code.graph().definitions(call).isEmpty();
        };
    }

    private Set<Data> contended() {
        return code.profile().of(loop).dependences().stream()
                .filter(Dependence::carried)
                .map(Dependence::data)
                .collect(Collectors.toSet());
    }

    private Optional<Reliance.Construction> construction(Ref call) {
        List<Data> objects = code.reached(call, loop, Observation.Kind.REACHED).toList();
        return objects.size() == 1 && code.program().statementAnnotation(call).isPresent()
                ? constructorCall(objects.get(0))
                        .flatMap(made -> trusted.at(made, Annotation.Kind.CONSTRUCTOR)
                                .map(constructor -> construction(made, constructor)))
                : Optional.empty();
    }

    private Reliance.Construction construction(Ref call, Promise constructor) {
        return new Reliance.Construction(
                constructor.subject(), constructor.key().text(), code.locateCall(call));
    }

    private Optional<Ref> constructorCall(Data data) {
        return data instanceof Data.Heap heap
                ? heap.calls().stream()
                        .filter(call -> trusted.has(call, Annotation.Kind.CONSTRUCTOR))
                        .reduce((inner, outer) -> outer)
                : Optional.empty();
    }
}
