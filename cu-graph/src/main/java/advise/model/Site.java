package advise.model;

/**
 * A read or a write of memory in the source. An update such as {@code a[i]++} is two sites.
 *
 * @param name the data as written there, without subscripts: {@code a}, {@code s.count}, {@code mx->cells}
 * @param root the variable that the name starts from, or {@link Unit#NONE}
 * @param shape how the data is reached from that variable
 * @param ordered whether the access is volatile or atomic
 * @param repeats a read of the same bytes that always comes before this one in its expression, or {@link Unit#NONE}.
 *     Only that one is traced, and its facts hold for both.
 */
public record Site(
        Kind kind, String name, Place place, int statement, int root, Shape shape, boolean ordered, int repeats) {
    public Site(Kind kind, String name, Place place, int statement, int root, Shape shape, boolean ordered) {
        this(kind, name, place, statement, root, shape, ordered, Unit.NONE);
    }

    public Site repeating(int first) {
        return new Site(kind, name, place, statement, root, shape, ordered, first);
    }

    /** What the site does to memory. */
    public enum Kind {
        READ,
        WRITE,
        /** The end of a heap block's life, which counts as a write to all of it. */
        FREE
    }

    /** The path from the root variable to the data. */
    public enum Shape {
        /** The variable itself, whole. */
        WHOLE,
        /** Elements of the variable, which is an array. */
        ELEMENT,
        /** A member of the variable or of its elements, with no pointer followed. */
        MEMBER,
        /** Memory behind a pointer. */
        INDIRECT
    }
}
