package advise.profile;

/**
 * Something directly in a region.
 *
 * @param index into the statements, calls or regions of the region's unit
 */
public record Part(Kind kind, int index) {

    /** The statement of the access itself, a call that led to it, or an inner loop that holds either. */
    public enum Kind {
        STATEMENT,
        CALL,
        LOOP
    }
}
