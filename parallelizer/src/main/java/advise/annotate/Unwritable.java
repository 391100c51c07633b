package advise.annotate;

/** Why an annotation cannot be written at its place. */
final class Unwritable extends Exception {
    private static final long serialVersionUID = 1L;

    Unwritable(String reason) {
        super(reason);
    }
}
