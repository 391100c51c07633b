package advise.jvm.boot.events;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The hooks for methods, loops and exceptions, and the stack of traced calls that they keep. */
public final class Frames {
    private static final AtomicLongArray RAN_ELSEWHERE = new AtomicLongArray(Events.MOST_IDS / Long.SIZE);

    private static @Nullable Thread chosen;

    /** The chosen thread, or null while that does the agent's own work. */
    private static @Nullable Thread traced;

    private static int call;

    private static int depth;

    /** Whether a leaf runs that reports in rows. Only a class loader's code can be entered from there, and goes unobserved. */
    private static boolean inRows;

    /** By depth: the region that the frame is in, and the call that was under way when it began. */
    private static int[] regions = new int[256];

    private static int[] calls = new int[256];

    private Frames() {}

    static void traceThisThread() {
        chosen = Thread.currentThread();
        traced = chosen;
    }

    /** Does work of the agent's own. That may run a class loader of the program's, which must leave no trace. */
    public static <T> T unobserved(Supplier<T> work) {
        if (!isTraced()) {
            return work.get();
        }
        traced = null;
        try {
            return work.get();
        } finally {
            traced = chosen;
        }
    }

    @SuppressWarnings("ReferenceEquality")
    private static boolean isTraced() {
        return Thread.currentThread() == traced && !inRows;
    }

    public static int enter(int function) {
        return isTraced() ? push(function, call) : elsewhere(function);
    }

    /** No call leads to a class initializer. */
    public static int enterInitializer(int function) {
        if (!isTraced()) {
            return elsewhere(function);
        }
        int frame = push(function, 0);
        Heap.startInitializer(frame);
        return frame;
    }

    private static int push(int function, int from) {
        int frame = depth + 1;
        if (frame == calls.length) {
            regions = Arrays.copyOf(regions, 2 * frame);
            calls = Arrays.copyOf(calls, 2 * frame);
        }
        Events.add(Events.ENTER, function, from);
        regions[frame] = function;
        calls[frame] = call;
        depth = frame;
        return frame;
    }

    @SuppressWarnings("ReferenceEquality")
    private static int elsewhere(int region) {
        long bit = 1L << (region % Long.SIZE);
        if (Thread.currentThread() != chosen && (RAN_ELSEWHERE.get(region / Long.SIZE) & bit) == 0) {
            RAN_ELSEWHERE.accumulateAndGet(region / Long.SIZE, bit, (old, more) -> old | more);
            Events.ranElsewhere(region);
        }
        return 0;
    }

    public static void leave(int frame) {
        if (frame != 0) {
            finishRows(false);
            Events.add(Events.LEAVE, 0, frame);
            call = calls[frame];
            depth = frame - 1;
        }
    }

    /** The frame of a method that needs none: not 0 if its counts are wanted. */
    public static int frameless() {
        return isTraced() ? -1 : 0;
    }

    public static void count(int frame, int counter, int cost) {
        if (frame != 0) {
            Events.add(Events.COUNT, counter, cost);
        }
    }

    /** The call under way in the top frame. */
    public static int currentCall() {
        return call;
    }

    /** The call that led to the top frame. */
    public static int enteringCall() {
        return calls[depth];
    }

    public static void calling(int frame, int id) {
        if (frame != 0) {
            call = id;
        }
    }

    public static void callingUnknown(int frame, int id) {
        if (frame != 0) {
            call = id;
            Events.outside(id);
        }
    }

    /** Opens each method that is neither traced nor the JDK's, so that it is noticed whoever calls it. */
    public static void untraced() {
        if (isTraced() && call != 0) {
            Events.outside(Numbers.unknownCalls[call]);
        }
    }

    public static void loop(int frame, int loop) {
        if (frame == 0) {
            elsewhere(loop);
        } else {
            Events.add(Events.LOOP, loop, frame);
            regions[frame] = loop;
        }
    }

    public static void iterate(int frame, int loop) {
        if (frame != 0) {
            Events.add(Events.ITERATE, loop, frame);
        }
    }

    /** In place of {@link #loop}, for a leaf whose accesses are columns. */
    public static void openRows(int frame, int loop) {
        if (frame == 0) {
            elsewhere(loop);
        } else {
            Events.add(Events.OPEN, loop, frame);
            regions[frame] = loop;
            inRows = true;
        }
    }

    /** In place of {@link #iterate}. */
    public static void nextRow(int frame) {
        if (frame != 0) {
            Events.add(Events.ROW, 0);
        }
    }

    private static boolean finishRows(boolean testFailed) {
        if (!inRows) {
            return false;
        }
        Events.add(Events.FINISH, testFailed ? 1 : 0);
        inRows = false;
        return true;
    }

    /** The loop's test has failed. */
    public static void done(int frame, int loop) {
        if (frame != 0) {
            if (!finishRows(true)) {
                Events.add(Events.DONE, loop, frame);
            }
            regions[frame] = Numbers.parents[loop];
        }
    }

    /** Control is now directly in the region. */
    public static void land(int frame, int region) {
        if (frame != 0) {
            finishRows(false);
            Events.add(Events.LAND, region, frame);
            regions[frame] = region;
            depth = frame;
        }
    }

    /** A handler in the region has caught an exception. */
    public static void caught(int frame, int region) {
        if (frame != 0) {
            blame(frame, region);
            land(frame, region);
        }
    }

    /** An exception leaves the method. */
    public static void thrown(int frame) {
        if (frame != 0) {
            blame(frame, 0);
            leave(frame);
        }
    }

    /** Frames above are those that have no handler: a constructor before it has called its superclass's. */
    private static void blame(int frame, int staying) {
        if (finishRows(false)) {
            // A call counts for the loops that are open.
            Events.add(Events.LOOP, regions[depth], depth);
        }
        for (int above = depth; above >= frame; above--) {
            int region = regions[above];
            while (region != 0 && !(above == frame && region == staying)) {
                Events.outside(Numbers.throwCalls[region]);
                region = Numbers.parents[region];
            }
        }
    }
}
