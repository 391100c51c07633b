package advise.profile;

/**
 * The counts of one call in the source.
 *
 * @param instances how often it entered a traced function that has a frame
 * @param work of those instances, counted once where they nest by recursion
 * @param spent its work in the library, as far as that is no constant
 * @param after the calls that came before it in one call or iteration of its region: a bit for each index modulo 64
 */
public record CallTally(long instances, long work, long spent, long after) {
    static final CallTally ZERO = new CallTally(0, 0, 0, 0);

    /** Whether that call came before this one, or another whose index is equal modulo 64. */
    public boolean mayBeAfter(int call) {
        return (after >>> (call % Long.SIZE) & 1) != 0;
    }

    CallTally merge(CallTally other) {
        return new CallTally(instances + other.instances, work + other.work, spent + other.spent, after | other.after);
    }
}
