package advise.jvm.boot.events;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The cells of each object that traced code has touched, in a weak table by identity. The collector moves objects, so
 * their real addresses are of no use. An array gets its cells when it is made, any other object when it is first touched.
 */
public final class Heap {
    private static final int LEAST_SWEPT_CELLS = 1 << 22;
    private static final Addresses ADDRESSES = new Addresses();

    private static @Nullable Cells[] table = new Cells[1 << 14];
    private static int objects;
    private static long cellsUntilSweep = LEAST_SWEPT_CELLS;
    private static ToIntFunction<Class<?>> fieldCounter = type -> 0;

    private static final ClassValue<Integer> SIZES = new ClassValue<>() {
        @Override
        protected Integer computeValue(Class<?> type) {
            return 1 + Frames.unobserved(() -> fieldCounter.applyAsInt(type));
        }
    };

    /** The objects since the outermost class initializer began that traced code has set off, and its frame. */
    private static final List<Cells> INITIALIZED = new ArrayList<>();

    private static int initializer;

    private Heap() {}

    /** The function gives the instance fields of a class and of its superclasses outside the JDK. */
    public static void countFieldsWith(ToIntFunction<Class<?>> counter) {
        fieldCounter = counter;
    }

    /** The cells of an object that the site touches. */
    public static Cells of(Object object, int site) {
        Cells cells = find(object);
        return cells != null ? cells : add(object, Numbers.births[site]);
    }

    /** The cells of an object that the call may have made. */
    public static Cells madeBy(Object object, int call) {
        Cells cells = find(object);
        return cells != null ? cells : add(object, call);
    }

    @SuppressWarnings("ReferenceEquality")
    public static @Nullable Cells find(Object object) {
        @Nullable Cells[] buckets = table;
        Cells cells = buckets[System.identityHashCode(object) & (buckets.length - 1)];
        while (cells != null && cells.get() != object) {
            cells = cells.next;
        }
        return cells;
    }

    private static Cells add(Object object, int call) {
        if (2 * objects > table.length || cellsUntilSweep < 0) {
            sweep();
        }
        int count = object.getClass().isArray() ? Array.getLength(object) : SIZES.get(object.getClass());
        var cells = new Cells(object, System.identityHashCode(object), ADDRESSES.take(count), count);
        Events.addRange(Events.ALLOCATE, call, cells.first, count);
        link(table, cells);
        objects++;
        cellsUntilSweep -= count;
        if (initializer != 0) {
            INITIALIZED.add(cells);
        }
        return cells;
    }

    private static void link(@Nullable Cells[] buckets, Cells cells) {
        int bucket = cells.hash & (buckets.length - 1);
        cells.next = buckets[bucket];
        buckets[bucket] = cells;
    }

    /** Drops the objects that the collector has found dead. The table then has room for as many again as are left. */
    private static void sweep() {
        cellsUntilSweep = LEAST_SWEPT_CELLS;
        for (int bucket = 0; bucket < table.length; bucket++) {
            dropDead(bucket);
        }
        if (4 * objects > table.length) {
            @Nullable Cells[] larger = new Cells[4 * table.length];
            for (Cells chain : table) {
                while (chain != null) {
                    Cells rest = chain.next;
                    link(larger, chain);
                    chain = rest;
                }
            }
            table = larger;
        }
    }

    private static void dropDead(int bucket) {
        Cells before = null;
        for (Cells cells = table[bucket]; cells != null; cells = cells.next) {
            if (!cells.refersTo(null)) {
                cellsUntilSweep += cells.count;
                before = cells;
                continue;
            }
            ADDRESSES.giveBack(cells.first, cells.count);
            cells.count = 0;
            objects--;
            if (before == null) {
                table[bucket] = cells.next;
            } else {
                before.next = cells.next;
            }
        }
    }

    static void startInitializer(int frame) {
        if (frame > 1 && (initializer == 0 || frame <= initializer)) {
            initializer = frame;
            INITIALIZED.clear();
        }
    }

    /**
     * The JVM has all threads wait for a class initializer, so what that made orders no iterations: it is as if it had
     * always been there. It is read first, since its values do outlive the initializer's own loops.
     */
    public static void endInitializer(int frame, int site) {
        if (frame != 0 && frame == initializer) {
            for (Cells cells : INITIALIZED) {
                cells.read(site, 0, cells.count);
                Events.addRange(Events.ALLOCATE, Numbers.births[site], cells.first, cells.count);
            }
            abandonInitializer(frame);
        }
    }

    /** The initializer has ended by an exception. */
    public static void abandonInitializer(int frame) {
        if (frame != 0 && frame == initializer) {
            initializer = 0;
            INITIALIZED.clear();
        }
    }
}
