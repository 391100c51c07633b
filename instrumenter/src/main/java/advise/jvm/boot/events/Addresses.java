package advise.jvm.boot.events;

import java.util.Arrays;

/** Hands out runs of cells, and takes back those of dead objects, so that the shadow grows with the live heap only. */
final class Addresses {
    /** The cells below are for static fields. */
    static final int FIRST = 1 << 22;

    private static final int LARGEST_EXACT = 32;
    private static final int PAGE_CELLS = 512;

    private final long[][] free = new long[LARGEST_EXACT + Integer.SIZE][0];
    private final int[] freeCounts = new int[free.length];
    private long next = FIRST;

    long take(int cells) {
        int kind = sizeClass(cells);
        if (freeCounts[kind] > 0) {
            return free[kind][--freeCounts[kind]];
        }
        long size = cells <= LARGEST_EXACT ? cells : 1L << (kind - LARGEST_EXACT);
        long first = size < PAGE_CELLS ? next : (next + PAGE_CELLS - 1) & -PAGE_CELLS;
        if (first + size > Events.MOST_CELLS) {
            Events.stop("its objects were too large to trace");
            return FIRST;
        }
        next = first + size;
        return first;
    }

    void giveBack(long first, int cells) {
        int kind = sizeClass(cells);
        if (freeCounts[kind] == free[kind].length) {
            free[kind] = Arrays.copyOf(free[kind], 2 * freeCounts[kind] + 16);
        }
        free[kind][freeCounts[kind]++] = first;
    }

    private static int sizeClass(int cells) {
        return cells <= LARGEST_EXACT ? cells : LARGEST_EXACT + Integer.SIZE - Integer.numberOfLeadingZeros(cells - 1);
    }
}
