package advise.c.trace.walks;

/** How a value or an address changes from one iteration to the next. */
public sealed interface Motion {
    /** By a constant that fits 16 bits: for an address, in multiples of the size of what it points to. */
    record Steps(long count) implements Motion {
        static final Motion FIXED = new Steps(0);
    }

    /** By no known constant. */
    enum Unknown implements Motion {
        /** By the same amount each time. */
        EVEN,
        WILD
    }

    default boolean isFixed() {
        return equals(Steps.FIXED);
    }

    default Motion plus(Motion other) {
        if (this instanceof Steps left && other instanceof Steps right) {
            return steps(left.count() + right.count());
        }
        return other == Unknown.WILD ? other : scaled();
    }

    default Motion times(long factor) {
        return this instanceof Steps steps && factor == (int) factor ? steps(steps.count() * factor) : inOtherUnits();
    }

    /** Times something that the loop does not change. */
    default Motion inOtherUnits() {
        return isFixed() ? this : scaled();
    }

    /** Through an operation that is not linear. */
    default Motion bent() {
        return isFixed() ? this : Unknown.WILD;
    }

    private Motion scaled() {
        return this == Unknown.WILD ? this : Unknown.EVEN;
    }

    private static Motion steps(long count) {
        return count == (short) count ? new Steps(count) : Unknown.EVEN;
    }
}
