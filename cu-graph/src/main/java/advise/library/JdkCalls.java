package advise.library;

/**
 * Calls into the JDK, as the model names them. What such a call touches depends on the class of its receiver, which only
 * a run knows, so the model has just a few kinds. Their names have a dot, which those of C cannot.
 */
public final class JdkCalls {
    /** Changes nothing. Its first operand is a constant that names the method. */
    public static final String QUERY = "jdk.query";

    public static final String UPDATE = "jdk.update";
    public static final String NEW = "jdk.new";

    /** Stands in each region, and runs when an exception leaves it. */
    public static final String THROW = "jdk.throw";

    private static final Table ROWS = new Table("""
            jdk.query (...): pure; cost 4
            jdk.update (f, ...): callback f; cost 20
            jdk.new (...): allocate result, 8; cost 12
            jdk.throw (): noreturn
            jdk.io (...): io; cost 150
            """);

    private JdkCalls() {}

    /** Any other name, such as {@code PrintStream.println}, is that of a method which may do I/O. */
    static LibraryFunction model(String name) {
        return ROWS.find(name).or(() -> ROWS.find("jdk.io")).orElseThrow();
    }
}
