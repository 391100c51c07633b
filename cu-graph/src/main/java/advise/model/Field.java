package advise.model;

import org.jspecify.annotations.Nullable;

/**
 * Where a member lies in its record. The layout is the usual one, which attributes may change but not reorder.
 *
 * @param owner the same number for records of one layout, in all units
 * @param bytes 0 if the member may go on past the end of the record. A bit-field has those of its whole run.
 * @param overlaid whether it is in a union
 * @param measures present if macros have a part in the layout of the record
 */
public record Field(
        int owner,
        long offset,
        long bytes,
        boolean overlaid,
        boolean array,
        @Nullable Measures measures) {
    /** In every build, the member's offset and its bytes add up to no more than the size of the whole record. */
    public record Measures(Expr offset, Expr bytes, Expr whole) {}

    public Field(int owner, long offset, long bytes, boolean overlaid, boolean array) {
        this(owner, offset, bytes, overlaid, array, null);
    }

    /** Whether the two are members of one kind of record that have no byte in common. */
    public boolean isApartFrom(Field other) {
        return owner == other.owner && (endsBefore(other) || other.endsBefore(this));
    }

    private boolean endsBefore(Field other) {
        return bytes > 0 && offset + bytes <= other.offset;
    }
}
