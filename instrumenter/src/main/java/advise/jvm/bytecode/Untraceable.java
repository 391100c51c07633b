package advise.jvm.bytecode;

/** A method has to stay as it is. The message says why, for the report. */
public final class Untraceable extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public Untraceable(String reason) {
        super(reason);
    }
}
