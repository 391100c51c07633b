package advise.toolchain;

/** The command line is wrong. The message is one line for the user. */
public final class UsageError extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public UsageError(String message) {
        super(message);
    }
}
