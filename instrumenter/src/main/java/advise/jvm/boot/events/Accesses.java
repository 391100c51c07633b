package advise.jvm.boot.events;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The hooks for fields and elements. An access that is about to throw is none. */
public final class Accesses {
    /** Leaves the lowest page free, as the runtime takes address 0 for none. */
    private static final int FIRST_STATIC = 1 << 9;

    private static final Map<String, Integer> STATICS = new HashMap<>();
    private static final long[] DECLARED = new long[Addresses.FIRST / Long.SIZE];

    private Accesses() {}

    /** The cell of a static field, or of other state that exists once. Classes of one name share theirs. */
    public static int cellOf(String name) {
        synchronized (STATICS) {
            return STATICS.computeIfAbsent(name, key -> FIRST_STATIC + STATICS.size());
        }
    }

    /** An access to an element or a field. The head is from {@link Events#headOf}. */
    public static void touch(@Nullable Object object, int index, int frame, int head, int site) {
        if (frame != 0 && object != null) {
            Cells cells = Heap.of(object, site);
            if (index >= 0 && index < cells.count) {
                Events.add(head, cells.first + index);
            }
        }
    }

    public static void touchStatic(int cell, int variable, int frame, int head) {
        if (frame != 0) {
            declare(cell, variable);
            Events.add(head, cell);
        }
    }

    /** Changes state that the JDK keeps for the whole process. The write site follows the read site. */
    public static void updateHidden(int cell, int site) {
        Events.add(Events.READ, site, cell);
        Events.add(Events.WRITE, site + 1, cell);
    }

    public static void readHidden(int cell, int site) {
        Events.add(Events.READ, site, cell);
    }

    private static void declare(int cell, int variable) {
        if ((DECLARED[cell >>> 6] & 1L << cell) == 0) {
            Events.add(Events.DECLARE, variable, cell);
            DECLARED[cell >>> 6] |= 1L << cell;
        }
    }

    /** Does for a static field what {@link Heap#endInitializer} does for objects. */
    public static void settleStatic(int cell, int variable, int frame, int head) {
        if (frame > 1) {
            touchStatic(cell, variable, frame, head);
            Events.add(Events.DECLARE, variable, cell);
        }
    }

    /** An array is new, and so are its rows down to the given number of dimensions. */
    public static void allocated(Object array, int dimensions, int frame, int call) {
        if (frame != 0) {
            Heap.madeBy(array, call);
            if (dimensions > 1) {
                for (Object row : (Object[]) array) {
                    allocated(row, dimensions - 1, frame, call);
                }
            }
        }
    }
}
