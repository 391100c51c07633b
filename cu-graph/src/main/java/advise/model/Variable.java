package advise.model;

/**
 * A variable, or an unnamed object such as a temporary or a compound literal.
 *
 * @param region the innermost region that declares it, or {@link Unit#NONE} at file scope. A variable declared in
 *     the first clause of a {@code for} belongs to the region around that loop.
 * @param inMemory whether it is reached through {@link Expr.Memory} and traced, not through {@link Expr.Scalar}
 * @param addressTaken whether this unit uses its address for anything but an access to it or to a part of it
 * @param enumeration whether its integer type is an {@code enum}
 * @param restricted whether it is a pointer with that qualifier
 */
public record Variable(
        String name,
        Place place,
        Type type,
        Storage storage,
        int region,
        boolean inMemory,
        boolean addressTaken,
        boolean enumeration,
        boolean restricted) {

    /** The name of one that a Java compiler has made, such as the index of a for-each. */
    public static final String HIDDEN = "(hidden)";

    /** Where a variable lives and who can name it. */
    public enum Storage {
        /** Made by the front end; it has no name in the source. */
        TEMPORARY,
        PARAMETER,
        LOCAL,
        /** Static storage, named only by this unit. */
        STATIC,
        /** Static storage; variables of this name in other units are the same one. */
        EXTERNAL,
        THREAD_LOCAL
    }
}
