package advise.advisor.trust;

import static advise.model.Unit.NONE;

import advise.library.Effect;
import advise.library.LibraryFunction;
import advise.model.Annotation;
import advise.model.Contract;
import advise.model.Loan;
import advise.model.Site;
import advise.model.Variable;
import advise.profile.Access;
import advise.profile.Data;
import advise.profile.Observation;
import advise.profile.OutsideCall;
import advise.profile.Ref;
import advise.profile.RegionProfile;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Gives calls of untraced functions the row that their contract amounts to. A call stays unknown besides wherever the
 * function may touch memory that its loans did not cover.
 */
final class PromisedCalls {
    private static final Effect UNTRACED_STATE = new Effect.State("untraced", false);

    private final ProfiledCode code;
    private final Trusted trusted;
    private final Set<Data> captured;
    /** Whether a call without a contract ran and was given a pointer, which may have led anywhere. */
    private final boolean handsOutPointers;

    PromisedCalls(ProfiledCode code, Trusted trusted) {
        this.code = code;
        this.trusted = trusted;
        captured = code.profile().outsideCalls().stream()
                .map(OutsideCall::call)
                .flatMap(call -> code.observed(call, Observation.Kind.REACHED, Observation.Kind.REACHED_FURTHER))
                .filter(seen -> contract(seen.call())
                        .filter(contract -> !contract.captures(seen.argument()))
                        .isEmpty())
                .map(Observation::data)
                .collect(Collectors.toSet());
        handsOutPointers = code.profile().outsideCalls().stream()
                .anyMatch(call -> call.isUnknown()
                        && contract(call.call()).isEmpty()
                        && code.arguments(call.call()).stream()
                                .anyMatch(argument -> !argument.type().isInteger()
                                        && !argument.type().isFloating()));
    }

    /** For the whole program, where the order of commutative calls among other calls still counts. */
    List<OutsideCall> everywhere() {
        Stream<OutsideCall> outside =
                code.profile().outsideCalls().stream().flatMap(call -> described(call, false, isSealed(call.call())));
        return Stream.concat(outside, tracedSystemCalls(code.allCalls())).toList();
    }

    List<OutsideCall> in(Ref loop, RegionProfile observed) {
        Stream<OutsideCall> outside = observed.outsideCalls().stream()
                .flatMap(
                        call -> described(call, trusted.commutes(call.call()), isCovered(call.call(), loop, observed)));
        Stream<Ref> made = Stream.concat(Stream.of(loop), code.entered(loop, call -> false).stream())
                .flatMap(region -> code.callsIn(region).stream());
        return Stream.concat(outside, tracedSystemCalls(made)).toList();
    }

    /** Those of the later calls that may have read what a loop wrote, unseen. */
    List<OutsideCall> after(RegionProfile observed) {
        return observed.laterUnknownCalls().stream()
                .filter(call -> contract(call.call()).isEmpty()
                        || skipped(call.call()).findAny().isPresent()
                        || (!trusted.has(call.call(), Annotation.Kind.STATELESS)
                                && observed.accesses().keySet().stream()
                                        .anyMatch(access -> writes(access) && isReachable(access.data()))))
                .toList();
    }

    private Stream<OutsideCall> described(OutsideCall call, boolean commutes, boolean covered) {
        Optional<Contract> contract = contract(call.call()).filter(found -> call.isUnknown());
        if (contract.isEmpty()) {
            return Stream.of(call);
        }
        List<Effect> effects = new ArrayList<>();
        if (contract.get().has(Annotation.Kind.SYSCALL)) {
            effects.add(Effect.Flag.IO);
        }
        if (!contract.get().has(Annotation.Kind.STATELESS) && !commutes) {
            effects.add(UNTRACED_STATE);
        }
        return covered ? Stream.of(with(call.call(), effects)) : Stream.of(with(call.call(), effects), call);
    }

    private Stream<OutsideCall> tracedSystemCalls(Stream<Ref> calls) {
        return calls.filter(call -> trusted.has(call, Annotation.Kind.SYSCALL) && code.ran(call))
                .filter(call -> !code.graph().definitions(call).isEmpty()
                        || contract(call).isEmpty())
                .map(call -> with(call, List.of(Effect.Flag.IO)));
    }

    private OutsideCall with(Ref call, List<Effect> effects) {
        String name = code.calleeOf(call);
        return new OutsideCall(call, name, false, Optional.of(new LibraryFunction(name, List.of(), true, effects)));
    }

    private Optional<Contract> contract(Ref call) {
        return code.program().contract(call).filter(contract -> !trusted.isVoid(call));
    }

    /** Whether the loans show all that the call touches, wherever it is made. */
    private boolean isSealed(Ref call) {
        return trusted.has(call, Annotation.Kind.STATELESS)
                && skipped(call).findAny().isEmpty()
                && code.program().loans(call).stream().noneMatch(Loan::deep)
                && code.observed(call, Observation.Kind.REACHED).noneMatch(seen -> isUnsized(seen.data()));
    }

    /** Whether they show all that matters to one loop. */
    private boolean isCovered(Ref call, Ref loop, RegionProfile observed) {
        Set<Access> accesses = observed.accesses().keySet();
        List<Loan> loans = code.program().loans(call);
        boolean mayWrite = loans.stream().anyMatch(loan -> loan.write() != NONE);
        boolean vague = loans.stream().anyMatch(Loan::deep)
                || code.reached(call, loop, Observation.Kind.REACHED).anyMatch(this::isUnsized);
        boolean keepsToItself = trusted.has(call, Annotation.Kind.STATELESS) || trusted.commutes(call);
        return skipped(call).allMatch(seen -> isOnlyRead(seen, accesses))
                && accesses.stream()
                        .noneMatch(access -> vague
                                && access.data() instanceof Data.Foreign
                                && (writes(access) || (mayWrite && !code.isLoan(access.site()))))
                && (keepsToItself
                        || accesses.stream()
                                .noneMatch(access -> isReachable(access.data()) && !isLentBy(call, access)));
    }

    private boolean isOnlyRead(Observation skipped, Set<Access> accesses) {
        return contract(skipped.call())
                        .filter(contract -> !contract.writes(skipped.argument()))
                        .isPresent()
                && accesses.stream()
                        .noneMatch(access -> writes(access)
                                && (skipped.data() instanceof Data.Foreign
                                        || access.data().equals(skipped.data())));
    }

    private boolean isLentBy(Ref call, Access access) {
        return code.isLoan(access.site())
                && access.site().unit() == call.unit()
                && code.program().site(access.site()).statement()
                        == code.program().call(call).statement();
    }

    private Stream<Observation> skipped(Ref call) {
        return code.observed(call, Observation.Kind.SKIPPED);
    }

    private boolean writes(Access access) {
        return code.program().site(access.site()).kind() != Site.Kind.READ;
    }

    /** Of memory that untraced code allocated, only the start is known. */
    private boolean isUnsized(Data data) {
        return data instanceof Data.Foreign
                || (data instanceof Data.Heap heap
                        && code.graph().model(heap.calls().get(0)).isEmpty());
    }

    /** Whether untraced code can reach the data without being handed it. */
    private boolean isReachable(Data data) {
        boolean exported = data instanceof Data.Named named
                && code.program().variable(named.variable()).storage() == Variable.Storage.EXTERNAL;
        return exported || isUnsized(data) || captured.contains(data) || (handsOutPointers && !isConfined(data));
    }

    private boolean isConfined(Data data) {
        return data instanceof Data.Named named
                && !code.program().variable(named.variable()).addressTaken();
    }
}
