package advise.profile;

/**
 * Two accesses to the same bytes, at least one a write, with no write between them. It belongs to the innermost
 * region with an instance that holds both.
 *
 * @param from the site that ran first
 * @param fromPart the part of the region through which {@code from} was reached
 * @param distance the fewest iterations seen between the two; 0 for a dependence that the region does not carry
 * @param exposed for a carried WAR: whether the read ever took a value from before the loop
 */
public record Dependence(
        Kind kind, Data data, Ref from, Ref to, Part fromPart, Part toPart, long distance, boolean exposed) {

    /** Read after write, write after read, write after write. */
    public enum Kind {
        RAW,
        WAR,
        WAW
    }

    public boolean carried() {
        return distance > 0;
    }
}
