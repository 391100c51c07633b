package advise.findings;

/**
 * Fractions of the uninstrumented program's estimated time.
 *
 * @param inclusive with all that the code calls or holds
 * @param exclusive without traced callees and, for a loop, without inner loops
 */
public record Share(double inclusive, double exclusive) {
    public Share plus(Share other) {
        return new Share(Math.min(1, inclusive + other.inclusive), Math.min(1, exclusive + other.exclusive));
    }
}
