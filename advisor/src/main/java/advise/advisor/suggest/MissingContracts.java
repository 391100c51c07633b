package advise.advisor.suggest;

import advise.advisor.trust.ProfiledCode;
import advise.findings.Gain;
import advise.findings.Suggestion;
import advise.model.Annotation;
import advise.model.Callee;
import advise.model.Type;
import advise.profile.OutsideCall;
import advise.profile.Ref;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Suggests a contract for each untraced function in a loop that nothing else blocks. */
public record MissingContracts(ProfiledCode code) {
    /** Takes the gain that the loop would have if it were parallel. */
    public List<Suggestion> in(Ref loop, Gain gain) {
        Set<String> names = new HashSet<>();
        return code.profile().of(loop).outsideCalls().stream()
                .filter(call -> call.isUnknown()
                        && code.program().call(call.call()).callee().kind() == Callee.Kind.EXTERNAL)
                .filter(call -> !code.program()
                                .unit(call.call())
                                .annotations()
                                .loans()
                                .containsKey(call.call().index())
                        && names.add(call.name()))
                .map(call -> suggestion(call, gain))
                .toList();
    }

    private Suggestion suggestion(OutsideCall call, Gain gain) {
        boolean pointers = code.arguments(call.call()).stream().anyMatch(argument -> argument.type() == Type.POINTER);
        return new Suggestion(
                Annotation.Kind.STATELESS,
                call.name(),
                Annotation.Kind.STATELESS.macro(),
                code.locateCall(call.call()),
                call.name() + " touches no global state"
                        + (pointers
                                ? ", and does with each pointer only what ADVISE_REF, ADVISE_MOD or ADVISE_KILLS before that parameter says"
                                : "")
                        + ". If it has effects outside the process, it takes ADVISE_SYSCALL too.",
                "The function is not traced, so the runs say nothing about it. They showed nothing else that blocks the loop.",
                Optional.of(gain));
    }
}
