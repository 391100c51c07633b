package advise.c.syntax;

import java.util.List;
import java.util.OptionalLong;

/** The definition of a structure or a union, as it stands at the end of the file. It equals only itself. */
public interface Aggregate {
    boolean isUnion();

    boolean isComplete();

    /** Whether a member is a variable-length array, which gcc allows inside a function. */
    boolean hasVariableSize();

    /** In order, with unnamed bit-fields and anonymous structures and unions; empty while incomplete. */
    List<Field> fields();

    /**
     * A member.
     *
     * @param name empty for an unnamed bit-field and for an anonymous structure or union
     * @param index its place in {@code owner.fields()}
     * @param width a bit-field's width, when it could be folded
     * @param packed whether it may be misaligned: by its own attribute, its owner's, or {@code #pragma pack}
     */
    record Field(
            Aggregate owner, int index, String name, CType type, boolean bitField, OptionalLong width, boolean packed) {
        public boolean isAnonymous() {
            return name.isEmpty() && !bitField;
        }

        public boolean isZeroWidth() {
            return width.orElse(1) == 0;
        }

        public boolean isFlexibleArray() {
            return type instanceof CType.Array array && array.extent() == CType.Extent.UNSPECIFIED;
        }
    }
}
