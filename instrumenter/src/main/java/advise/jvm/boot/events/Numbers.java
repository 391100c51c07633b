package advise.jvm.boot.events;

import java.util.Arrays;

/**
 * What the hooks need to know of the loaded units, by the numbers that the runtime uses. A class is entered here before
 * the JVM defines it, and so before any thread runs its code.
 */
public final class Numbers {
    /** By region: the one around it, or 0. */
    static int[] parents = {0};

    /** By region: the call that stands for an exception that leaves it. */
    static int[] throwCalls = {0};

    /** By call: the one that stands for the unknown code which it may lead to. */
    static int[] unknownCalls = {0};

    /** By site: the call that counts as having made an object which the site is the first to touch. */
    static int[] births = {0};

    private Numbers() {}

    /** One thread at a time. */
    public static void addRegions(int first, int[] itsParents, int[] itsThrowCalls) {
        parents = with(parents, first, itsParents);
        throwCalls = with(throwCalls, first, itsThrowCalls);
    }

    public static void addCalls(int first, int[] itsUnknownCalls) {
        unknownCalls = with(unknownCalls, first, itsUnknownCalls);
    }

    public static void addSites(int first, int[] itsBirths) {
        births = with(births, first, itsBirths);
    }

    private static int[] with(int[] table, int first, int[] values) {
        int end = first + values.length;
        int[] large = end <= table.length ? table : Arrays.copyOf(table, 2 * end);
        System.arraycopy(values, 0, large, first, values.length);
        return large;
    }
}
