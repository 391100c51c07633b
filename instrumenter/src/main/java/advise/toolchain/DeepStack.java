package advise.toolchain;

/** Threads for code that recurses over syntax: a generated else-if chain is thousands of levels deep. */
public final class DeepStack {
    /** Address space only; memory is taken as the stack grows. */
    private static final long BYTES = 1L << 30;

    private DeepStack() {}

    public static Thread thread(Runnable work) {
        return new Thread(null, work, "advise", BYTES);
    }
}
