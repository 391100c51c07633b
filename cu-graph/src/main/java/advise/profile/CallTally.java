package advise.profile;

/**
 * The counts of one call in the source.
 *
 * @param instances how often it entered a traced function that has a frame
 * @param work of those instances, counted once where they nest by recursion
 * @param spent its work in the library, as far as that is no constant
 */
public record CallTally(long instances, long work, long spent) {
    static final CallTally ZERO = new CallTally(0, 0, 0);

    CallTally merge(CallTally other) {
        return new CallTally(instances + other.instances, work + other.work, spent + other.spent);
    }
}
