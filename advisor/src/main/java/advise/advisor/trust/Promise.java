package advise.advisor.trust;

import advise.findings.AnnotationCheck;
import advise.findings.Location;
import advise.model.Annotation;
import advise.model.Annotations;
import advise.model.Callee;
import advise.profile.Ref;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One annotation of the source, however many units it went into.
 *
 * @param calls the statement itself, or the calls of the function
 * @param bodies the function, where it is traced
 */
record Promise(Key key, Annotation annotation, List<Ref> calls, List<Ref> bodies) {
    /** A macro can put several annotations at one place. The function is empty for a statement. */
    record Key(Location location, Annotation.Kind kind, String function, int argument, String text) {
        static Key of(ProfiledCode code, int unit, String function, Annotation annotation) {
            return new Key(
                    code.locate(unit, annotation.place()),
                    annotation.kind(),
                    function,
                    annotation.argument(),
                    annotation.text());
        }
    }

    static List<Promise> allIn(ProfiledCode code) {
        Map<Key, Promise> all = new LinkedHashMap<>();
        Map<String, List<Ref>> calls = code.allCalls().collect(Collectors.groupingBy(code::calleeOf));
        for (int unit = 0; unit < code.program().units().size(); unit++) {
            in(code, unit, calls).forEach(promise -> all.merge(promise.key, promise, Promise::plus));
        }
        return List.copyOf(all.values());
    }

    private static Stream<Promise> in(ProfiledCode code, int unit, Map<String, List<Ref>> callsByName) {
        Annotations annotations = code.program().units().get(unit).annotations();
        List<Promise> found = new ArrayList<>();
        annotations
                .statements()
                .forEach((call, annotation) -> found.add(new Promise(
                        Key.of(code, unit, "", annotation), annotation, List.of(new Ref(unit, call)), List.of())));
        annotations.contracts().forEach((name, contract) -> {
            List<Ref> calls = callsByName.getOrDefault(name, List.of()).stream()
                    .filter(call -> call.unit() == unit || (contract.external() && reachesExternal(code, call)))
                    .toList();
            List<Ref> bodies = calls.stream()
                    .flatMap(call -> code.graph().definitions(call).stream())
                    .distinct()
                    .toList();
            contract.annotations()
                    .forEach(annotation ->
                            found.add(new Promise(Key.of(code, unit, name, annotation), annotation, calls, bodies)));
        });
        return found.stream();
    }

    private static boolean reachesExternal(ProfiledCode code, Ref call) {
        Callee callee = code.program().call(call).callee();
        return callee.kind() == Callee.Kind.TRACED
                ? code.function(call.sibling(callee.region())).external()
                : callee.kind() == Callee.Kind.EXTERNAL || callee.kind() == Callee.Kind.LIBRARY;
    }

    private Promise plus(Promise other) {
        return new Promise(key, annotation, union(calls, other.calls), union(bodies, other.bodies));
    }

    private static List<Ref> union(List<Ref> one, List<Ref> other) {
        return Stream.concat(one.stream(), other.stream()).distinct().toList();
    }

    Annotation.Kind kind() {
        return key.kind();
    }

    /** The expression of a statement, else the function. */
    String subject() {
        return key.function().isEmpty() ? key.text() : key.function();
    }

    /** Such as {@code ADVISE_KILL(block)} or {@code ADVISE_REF on 'in' of copy}. */
    String title() {
        if (kind().isOnParameter()) {
            String parameter = key.text().isEmpty() ? "argument " + key.argument() : "'" + key.text() + "'";
            return kind().macro() + " on " + parameter + " of " + key.function();
        }
        return kind().macro()
                + (key.text().isEmpty() ? "" : "(" + key.text() + ")")
                + (key.function().isEmpty() ? "" : " on " + key.function());
    }

    AnnotationCheck check(AnnotationCheck.Outcome outcome, String rest, List<AnnotationCheck.Note> notes) {
        return new AnnotationCheck(key.location(), outcome, title() + " " + rest, notes);
    }

    AnnotationCheck check(AnnotationCheck.Outcome outcome, String rest) {
        return check(outcome, rest, List.of());
    }
}
