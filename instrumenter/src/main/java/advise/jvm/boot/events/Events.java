package advise.jvm.boot.events;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Map;
import java.util.OptionalInt;

/** The batch of events under way, and the native side. {@code jni_events.c} says what they look like. */
public final class Events {
    /** Ids of all kinds stay below the runtime's limit for regions. */
    public static final int MOST_IDS = 1 << 22;

    static final long MOST_CELLS = 1L << 36;

    static final int READ = 0;
    static final int WRITE = 1;
    static final int COUNT = 2;
    static final int ENTER = 3;
    static final int LEAVE = 4;
    static final int LOOP = 5;
    static final int ITERATE = 6;
    static final int DONE = 7;
    static final int LAND = 8;
    static final int OUTSIDE = 9;
    static final int SPEND = 10;
    static final int DECLARE = 11;
    static final int READ_RANGE = 12;
    static final int WRITE_RANGE = 13;
    static final int ALLOCATE = 14;
    static final int OPEN = 15;
    static final int ROW = 16;
    static final int LIST = 17;
    static final int FINISH = 18;

    private static final long[] BATCH = new long[1 << 15];
    private static int size;

    private Events() {}

    /** Starts the runtime, and traces the current thread from now on. Returns whether it could. */
    public static boolean open(String library) {
        System.load(library);
        Frames.traceThisThread();
        return start();
    }

    /** The kind and the id of the event for an access. In a leaf that has columns, the site goes by its column. */
    public static int headOf(boolean writes, int site, OptionalInt column) {
        return column.isPresent() ? LIST | column.getAsInt() << 6 : (writes ? WRITE : READ) | site << 6;
    }

    static void add(int kind, int id, long value) {
        add(kind | id << 6, value);
    }

    /** A full batch goes first, so an event is added whole or, if the stack overflows, not at all. */
    static void add(int head, long value) {
        int at = size;
        if (at >= BATCH.length) {
            at = flush();
        }
        BATCH[at] = head | value << 28;
        size = at + 1;
    }

    static void addRange(int kind, int id, long first, int cells) {
        int at = size < BATCH.length - 1 ? size : flush();
        BATCH[at] = kind | id << 6 | first << 28;
        BATCH[at + 1] = cells;
        size = at + 2;
    }

    /** Records that a call ran whose effects are not traced: I/O, an exception, or unknown code. */
    public static void outside(int call) {
        // Untraced code says so at each of its calls. The value only tells the event from a number of cells.
        long value = 1 << 20;
        if (size == 0 || BATCH[size - 1] != (OUTSIDE | call << 6 | value << 28)) {
            add(OUTSIDE, call, value);
        }
    }

    /** Adds to a call the cycles that depend on its arguments. */
    public static void spend(int call, long cycles) {
        add(SPEND, call, Math.min(cycles, MOST_CELLS - 1));
    }

    /** Only on the traced thread, or while that stands still. */
    public static int flush() {
        submit(BATCH, size);
        size = 0;
        return 0;
    }

    /** Ignores all later events. The reason is why the run is partial, or empty. */
    public static void stop(String reason) {
        close(reason.getBytes(UTF_8));
    }

    /** Takes the parent and the shape of each region in turn, and the plans of leaves. One thread at a time. */
    public static native void load(
            byte[] identity,
            byte[] model,
            int[] regions,
            int[] plans,
            int calls,
            int sites,
            int variables,
            int targets,
            int counters);

    public static native boolean keepsAccessOrder(Map<?, ?> linkedHashMap);

    static native void ranElsewhere(int region);

    private static native boolean start();

    private static native void submit(long[] events, int count);

    private static native void close(byte[] reason);
}
