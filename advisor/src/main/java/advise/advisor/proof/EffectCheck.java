package advise.advisor.proof;

import advise.analysis.effects.Order;
import advise.analysis.effects.Touch;
import advise.analysis.pointers.Members;
import advise.analysis.pointers.Store;
import advise.analysis.pointers.StoreSet;
import advise.analysis.symbolic.Moment;
import advise.analysis.symbolic.Reference;
import advise.analysis.symbolic.Trace;
import advise.findings.Doubt;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Doubts about what code does beside reading and writing memory. */
record EffectCheck(Attempt attempt) {
    /** Doubts each effect that is not in order where it stands. */
    void check(Predicate<Trace.Effect> inOrder) {
        for (Trace.Effect effect : attempt.trace.effects()) {
            kind(effect.order().kind())
                    .filter(kind -> !effect.moment().commutative() || kind == Doubt.Kind.NO_RETURN)
                    .filter(kind -> !inOrder.test(effect) && !attempt.isRuledOut(effect.moment()))
                    .ifPresent(kind -> attempt.doubt(kind, effect.order().spot()));
        }
    }

    /** Each thread has its own {@code errno}, so no value of it may come into the moved code or leave it. */
    void checkErrno(Predicate<Moment> moved, Collection<Integer> after) {
        var errno = new Touch(false, errno(attempt), Members.ANY);
        if (errno.objects().isEmpty()) {
            return;
        }
        List<Reference> accesses = attempt.trace.references().stream()
                .filter(access -> moved.test(access.moment()) && access.touch().meets(errno))
                .toList();
        accesses.stream()
                .filter(access ->
                        !access.writes() && !attempt.tests.exposed(access).isEmpty())
                .forEach(read -> attempt.doubt(Doubt.Kind.SPECIAL_MEMORY, read.spot()));
        Stream.concat(
                        attempt.trace.effects().stream()
                                .filter(effect -> effect.order().kind() == Order.Kind.SETS_ERRNO
                                        && moved.test(effect.moment())
                                        && !attempt.isRuledOut(effect.moment()))
                                .map(effect -> effect.order().spot()),
                        accesses.stream().filter(Reference::writes).map(Reference::spot))
                .findFirst()
                .ifPresent(setter -> attempt.laterRead(after, errno)
                        .ifPresent(read -> attempt.doubt(Doubt.Kind.ERRNO, setter, read)));
    }

    static StoreSet errno(Attempt attempt) {
        return attempt.program.pointsTo().matching(Store.Outside.ERRNO::equals);
    }

    /** Whether all that matters about the effect is its order among its like. */
    static boolean needsOnlyOrder(Trace.Effect effect) {
        return effect.order().kind() == Order.Kind.IO || effect.order().kind() == Order.Kind.HIDDEN_STATE;
    }

    private static Optional<Doubt.Kind> kind(Order.Kind kind) {
        return Optional.ofNullable(
                switch (kind) {
                    case IO -> Doubt.Kind.IO;
                    case HIDDEN_STATE, SETTING -> Doubt.Kind.HIDDEN_STATE;
                    case NO_RETURN, JUMP -> Doubt.Kind.NO_RETURN;
                    case UNKNOWN -> Doubt.Kind.UNKNOWN_CALL;
                    case SPECIAL_MEMORY, STACK_ALLOCATION -> Doubt.Kind.SPECIAL_MEMORY;
                    case SETS_ERRNO -> null;
                });
    }
}
