package advise.c.lower;

/** A function holds something that cannot be traced. The message completes "... is left untraced:". */
final class Untraceable extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Untraceable(String reason) {
        super(reason);
    }
}
