package advise.advisor;

import advise.findings.Blocker;
import advise.library.Effect;
import advise.model.Unit;
import advise.model.Variable;
import advise.profile.Data;
import advise.profile.Gap;
import advise.profile.OutsideCall;
import advise.profile.Program;
import advise.profile.Usage;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/** Whether code that no run traced may read what a loop wrote. If so, seeing no later read does not make data dead. */
final class LaterReads {
    private LaterReads() {}

    /** The blocker that says so, at the untraced call if that is the cause. */
    static Optional<Blocker> unseen(ObservedLoop loop, Group group) {
        Set<Gap> gaps = loop.observed().gaps();
        List<OutsideCall> laterCalls = loop.observed().laterUnknownCalls();
        boolean outside = isOutsideMemory(loop, group);
        if (ErrnoRule.isErrno(group) || (gaps.isEmpty() && laterCalls.isEmpty() && !outside)) {
            return Optional.empty();
        }
        boolean confined = confined(loop, group.data());
        OptionalInt local = loop.function().local(group.data());
        boolean unseen = outside
                || (gaps.contains(Gap.PARTIAL_RUN)
                        && !(confined && local.isPresent() && !mayBeReadAfter(loop, group, local.getAsInt())))
                || (gaps.contains(Gap.THREADS) && !(confined && local.isPresent()))
                || (gaps.contains(Gap.UNTRACED_MAIN) && !confined);
        String name = group.names().get(0);
        if (unseen) {
            return Optional.of(Blocker.at(Blocker.Kind.UNSEEN_READS, name, loop.location()));
        }
        return laterCalls.stream()
                .filter(call -> !confined)
                .findFirst()
                .map(call -> new Blocker(
                        Blocker.Kind.UNSEEN_READS,
                        name,
                        loop.location(),
                        loop.program()
                                .locate(
                                        call.call().unit(),
                                        loop.program()
                                                .profile()
                                                .program()
                                                .call(call.call())
                                                .place()),
                        0));
    }

    /** Whether a run saw a read after the loop, or did not look. */
    static boolean mayFollow(Group group) {
        return group.liveOut() != Usage.LiveOut.NONE
                || group.loop().observed().gaps().contains(Gap.PARTIAL_RUN);
    }

    /** Memory that untraced code owns, or a mapping that a file or another process may share. */
    private static boolean isOutsideMemory(ObservedLoop loop, Group group) {
        return group.data() instanceof Data.Heap heap
                ? heap.calls().stream()
                        .limit(1)
                        .anyMatch(call -> CallRule.has(loop.program().calls().model(call), Effect.Flag.IO::equals))
                : group.data() instanceof Data.Foreign;
    }

    /** Whether untraced functions have neither a name for the data nor a pointer to it. */
    private static boolean confined(ObservedLoop loop, Data data) {
        if (!(data instanceof Data.Named named)) {
            return false;
        }
        OptionalInt local = loop.function().local(data);
        if (local.isPresent()) {
            return loop.function().escapes().of(local.getAsInt()).isEmpty();
        }
        Program program = loop.program().profile().program();
        Variable variable = program.variable(named.variable());
        return !variable.addressTaken()
                && variable.storage() == Variable.Storage.STATIC
                && (variable.region() != Unit.NONE
                        || program.unit(named.variable()).untraced().isEmpty());
    }

    private static boolean mayBeReadAfter(ObservedLoop loop, Group group, int variable) {
        Set<Integer> later = loop.function().graph().reachable(loop.graph().continuations(), block -> true);
        boolean reentered = loop.graph().blocks().stream().anyMatch(later::contains);
        return loop.isMentionedOutside(variable, later) || (reentered && group.isExposed());
    }
}
