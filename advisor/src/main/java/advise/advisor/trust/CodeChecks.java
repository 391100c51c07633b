package advise.advisor.trust;

import static advise.model.Unit.NONE;

import advise.findings.AnnotationCheck;
import advise.findings.AnnotationCheck.Note;
import advise.findings.AnnotationCheck.Outcome;
import advise.flow.CallGraph;
import advise.flow.Step;
import advise.library.Effect;
import advise.model.Annotation;
import advise.model.Site;
import advise.profile.Ref;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Checks the annotations for which it is enough to know what code of a function ran. */
record CodeChecks(ProfiledCode code, Promise promise, List<Promise> all) {
    private static final int MOST_NOTES = 5;
    private static final Set<String> STREAMS = Set.of("stdin", "stdout", "stderr");

    AnnotationCheck check() {
        if (promise.calls().stream().noneMatch(code::ran)) {
            return promise.check(Outcome.NOT_EXERCISED, "was not exercised: no run made a call that it applies to");
        }
        return switch (promise.kind()) {
            case SCRATCH ->
                promise.check(
                        Outcome.UNTESTABLE, "cannot be tested: no run can tell whether another instance would serve");
            case COMMUTATIVE ->
                promise.check(
                        Outcome.UNTESTABLE,
                        "cannot be tested: a run makes its calls in one order"
                                + (systemCalls().findAny().isPresent()
                                        ? "; they keep it, since they have effects outside the process"
                                        : ""));
            case SYSCALL ->
                promise.check(Outcome.UNTESTABLE, "cannot be false: it only keeps calls in order" + callers());
            default ->
                promise.bodies().isEmpty()
                        ? promise.check(Outcome.UNTESTABLE, "cannot be tested: the function is not traced")
                        : promise.kind() == Annotation.Kind.NOCAPTURE ? keepsNoPointer() : keepsNoState();
        };
    }

    private String callers() {
        List<String> names = promise.calls().stream()
                .filter(code::ran)
                .map(call -> code.function(code.functionOfCall(call)).name())
                .distinct()
                .sorted()
                .toList();
        return ", and with them those of " + String.join(", ", names) + " and of their callers";
    }

    private AnnotationCheck keepsNoPointer() {
        return verdict(
                "the pointer is stored where it outlives the call",
                promise.bodies().stream()
                        .flatMap(body -> Captures.of(code, body, promise.key().argument()).stream()));
    }

    private AnnotationCheck keepsNoState() {
        AnnotationCheck state = verdict("the function uses global state", Stream.concat(globals(), hiddenState()));
        return state.outcome() == Outcome.HELD
                        && !isDeclaredSystemCall(promise.calls().get(0))
                ? verdict("the function has effects outside the process, and lacks ADVISE_SYSCALL", systemCalls())
                : state;
    }

    private AnnotationCheck verdict(String fault, Stream<Note> against) {
        List<Note> notes = against.distinct().limit(MOST_NOTES).toList();
        return notes.isEmpty()
                ? promise.check(Outcome.HELD, "held")
                : promise.check(Outcome.REFUTED, "is false: " + fault, notes);
    }

    private Stream<Note> globals() {
        return sureCode()
                .flatMap(sure -> sure.functions().stream().flatMap(function -> sites(sure, function)))
                .filter(this::isGlobal)
                .map(site -> new Note(
                        code.locateSite(site),
                        "'" + code.program().site(site).name() + "' is "
                                + (code.program().site(site).kind() == Site.Kind.READ ? "read" : "written") + " here"));
    }

    /** By statement, since the sites of library calls are in no expression. */
    private Stream<Ref> sites(SureCode sure, Ref function) {
        Set<Integer> statements = sure.steps(function).map(Step::statement).collect(Collectors.toSet());
        List<Site> sites = code.program().unit(function).sites();
        return IntStream.range(0, sites.size())
                .filter(site -> statements.contains(sites.get(site).statement()))
                .mapToObj(function::sibling);
    }

    private boolean isGlobal(Ref site) {
        int root = code.program().site(site).root();
        return root != NONE
                && !CallGraph.automatic(code.program().variable(site.sibling(root)))
                && !STREAMS.contains(code.program().variable(site.sibling(root)).name());
    }

    private Stream<Note> hiddenState() {
        return sureCalls()
                .filter(call ->
                        code.does(call, Effect.State.class::isInstance) && !code.does(call, Effect.Flag.IO::equals))
                .map(call -> note(call, "keeps state"));
    }

    private Stream<Note> systemCalls() {
        return sureCalls()
                .filter(call -> code.does(call, Effect.Flag.IO::equals) || isDeclaredSystemCall(call))
                .map(call -> note(call, "has effects outside the process"));
    }

    private boolean isDeclaredSystemCall(Ref call) {
        return all.stream()
                .anyMatch(other ->
                        other.kind() == Annotation.Kind.SYSCALL && other.calls().contains(call));
    }

    private Note note(Ref call, String what) {
        return new Note(code.locateCall(call), code.calleeOf(call) + ", called here, " + what);
    }

    private Stream<Ref> sureCalls() {
        return sureCode().flatMap(sure -> sure.functions().stream().flatMap(sure::calls));
    }

    private Stream<SureCode> sureCode() {
        return promise.bodies().stream().map(body -> new SureCode(code, body));
    }
}
