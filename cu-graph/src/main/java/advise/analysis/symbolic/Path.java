package advise.analysis.symbolic;

import advise.analysis.algebra.Poly;
import advise.analysis.algebra.Symbol;
import org.jspecify.annotations.Nullable;

/** How the source could name the object at an address. A cast ends a path. */
public sealed interface Path {
    record Name(String name, boolean array) implements Path {}

    /** What a pointer points to, before any step tells its type. */
    record Pointee(Symbol pointer) implements Path {}

    /** An element of an array or behind a pointer. It has {@code rank} dimensions of its own, of {@code unit} bytes a cell. */
    record Index(Path base, Poly index, int rank, long unit) implements Path {}

    record Member(Path base, String name, boolean array) implements Path {}

    /** The element so many further on. An array stands for its first element. */
    default @Nullable Path step(Poly count, int rank, long unit) {
        if (this instanceof Index element) {
            if (element.unit == unit && element.rank == rank) {
                return new Index(element.base, element.index.plus(count), rank, unit);
            }
            return element.unit == unit && element.rank == rank + 1 ? new Index(this, count, rank, unit) : null;
        }
        return isPointer() ? new Index(this, count, rank, unit) : null;
    }

    /** The number or record that an access at the address finds. */
    default Path target() {
        return isPointer() ? new Index(this, Poly.ZERO, 0, 0) : this;
    }

    /** Whether no pointer and no subscript is on the way, so that it can always be read. */
    default boolean isFixed() {
        return this instanceof Name || (this instanceof Member member && member.base.isFixed());
    }

    private boolean isPointer() {
        return this instanceof Pointee
                || (this instanceof Name name && name.array)
                || (this instanceof Member member && member.array)
                || (this instanceof Index element && element.rank > 0);
    }
}
