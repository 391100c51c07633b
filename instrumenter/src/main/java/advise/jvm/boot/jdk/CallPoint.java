package advise.jvm.boot.jdk;

import static java.util.Objects.requireNonNull;

import advise.jvm.boot.events.Frames;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** The hooks around a call that may reach the JDK. Each such call remembers what it found for its receivers' classes. */
public final class CallPoint {
    private static final int MOST_REMEMBERED = 8;

    private static @Nullable CallPoint[] all = new CallPoint[0];

    /** What the call does for one class, which it must not keep from being unloaded. */
    private static final class Outcome extends WeakReference<Class<?>> {
        final boolean inProgram;
        final @Nullable Routine routine;

        Outcome(Class<?> type, boolean inProgram, @Nullable Routine routine) {
            super(type);
            this.inProgram = inProgram;
            this.routine = routine;
        }
    }

    private final CallPlan plan;
    private final List<Outcome> recent = new ArrayList<>();
    private final Map<Class<?>, Outcome> rest = new WeakHashMap<>();

    /** What the call did last, if that was to run a stream. */
    private @Nullable Routine pulling;

    private CallPoint(CallPlan plan) {
        this.plan = plan;
    }

    /** One thread at a time, before the JVM defines the class. */
    public static void add(CallPlan plan) {
        int last = Math.max(plan.call(), plan.other());
        @Nullable CallPoint[] large = last < all.length ? all : Arrays.copyOf(all, 2 * last);
        large[plan.call()] = new CallPoint(plan);
        large[plan.other()] = large[plan.call()];
        all = large;
    }

    /**
     * Returns what {@link #after} needs.
     *
     * @param operands from the receiver's place on, with null for those that do not matter; null if none does
     */
    public static @Nullable Object before(
            @Nullable Object receiver, Object @Nullable [] operands, int frame, int call) {
        return frame == 0 ? null : requireNonNull(all[call]).start(receiver, operands, frame);
    }

    public static void after(@Nullable Object result, @Nullable Object started) {
        if (started != null && result != null) {
            new Returned((Invocation) started, result).apply();
        }
    }

    /** A function has returned the value. A stream that asked for it may compare it, hash it or print it. */
    public static void mapped(@Nullable Object value, int frame) {
        handOver(value, frame, Row.Verb.USE);
    }

    /** A supplier has returned the value. A stream that asked for it may collect into it. */
    public static void supplied(@Nullable Object value, int frame) {
        handOver(value, frame, Row.Verb.ADMIT);
    }

    private static void handOver(@Nullable Object value, int frame, Row.Verb verb) {
        CallPoint point = frame == 0 ? null : at(Frames.currentCall());
        Routine routine = point == null ? null : point.pulling;
        if (routine != null && value != null) {
            new Invocation(routine, null, null)
                    .apply(Routine.whole(verb, Row.RECEIVER), value, routine.sites[Row.RECEIVER]);
        }
    }

    /** Whether only a for-each gets the iterator, be it through a method of the program's that hands it on. */
    static boolean servesForEach(CallPlan plan) {
        CallPoint caller = plan.destination() == CallPlan.Destination.CALLER ? at(Frames.enteringCall()) : null;
        return (caller == null ? plan : caller.plan).destination() == CallPlan.Destination.FOR_EACH;
    }

    private static @Nullable CallPoint at(int call) {
        return call < all.length ? all[call] : null;
    }

    private @Nullable Invocation start(@Nullable Object receiver, Object @Nullable [] operands, int frame) {
        Class<?> type = plan.fixed() != null ? plan.fixed() : receiver == null ? null : receiver.getClass();
        if (type == null) {
            return null;
        }
        Outcome outcome = outcome(type);
        if (outcome.inProgram) {
            Frames.calling(frame, plan.direct());
        } else if (outcome.routine == null) {
            Frames.callingUnknown(frame, plan.other());
        } else {
            Frames.calling(frame, plan.other());
            if (outcome.routine.pulls) {
                pulling = outcome.routine;
            }
            return new Invocation(outcome.routine, receiver, operands).start();
        }
        return null;
    }

    private Outcome outcome(Class<?> type) {
        for (int i = 0; i < recent.size(); i++) {
            if (recent.get(i).get() == type) {
                return recent.get(i);
            }
        }
        Outcome outcome = rest.get(type);
        if (outcome == null) {
            outcome = Frames.unobserved(() -> resolve(type));
            if (recent.size() < MOST_REMEMBERED) {
                recent.add(outcome);
            } else {
                rest.put(type, outcome);
            }
        }
        return outcome;
    }

    private Outcome resolve(Class<?> type) {
        Targets.Target target = plan.fixed() != null ? Targets.Target.JDK : Targets.of(type, plan.signature());
        Optional<Row> row = target == Targets.Target.JDK ? Table.find(type, plan.signature()) : Optional.empty();
        return new Outcome(
                type,
                target == Targets.Target.PROGRAM,
                row.map(found -> new Routine(plan, found, Nature.of(type))).orElse(null));
    }
}
