package advise.c.syntax;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * A C type with typedefs resolved, on a target where {@code long} and pointers have 64 bits. Each kind carries its own
 * qualifiers, so {@code instanceof} needs no unwrapping.
 */
public sealed interface CType {
    /** For an array, those of its elements. */
    Qualifiers qualifiers();

    /** This type with exactly these qualifiers. */
    CType with(Qualifiers qualifiers);

    default CType plus(Qualifiers more) {
        return more.isEmpty() ? this : with(qualifiers().plus(more));
    }

    default CType unqualified() {
        return qualifiers().isEmpty() ? this : with(Qualifiers.NONE);
    }

    /** The type of an expression's value: arrays and functions become pointers, and qualifiers go. */
    default CType decayed() {
        if (this instanceof Array array) {
            return array.element().pointer();
        }
        return this instanceof Function ? pointer() : unqualified();
    }

    default Pointer pointer() {
        return new Pointer(this, Qualifiers.NONE);
    }

    /** Includes {@code _Bool} and enumerations. */
    default boolean isInteger() {
        return this instanceof Int || this instanceof Bool;
    }

    default boolean isArithmetic() {
        return isInteger() || this instanceof Floating || this instanceof Complex;
    }

    default boolean isScalar() {
        return isArithmetic() || this instanceof Pointer;
    }

    /** Whether {@code sizeof} applies, at the end of the file. */
    default boolean isComplete() {
        return true;
    }

    /** Whether its size is computed at run time, which makes {@code sizeof} evaluate its operand. */
    default boolean hasVariableSize() {
        return false;
    }

    /** Whether it is derived from a type of variable size, which makes {@code typeof} evaluate its operand. */
    default boolean isVariablyModified() {
        return hasVariableSize();
    }

    /** Integer conversion ranks; of two types, the wider wins before the rank counts. */
    enum Rank {
        BIT_PRECISE(0),
        /** {@code char} without {@code signed} or {@code unsigned}. */
        PLAIN_CHAR(8),
        CHAR(8),
        SHORT(16),
        INT(32),
        LONG(64),
        LONG_LONG(64),
        INT128(128);

        private final int bits;

        Rank(int bits) {
            this.bits = bits;
        }
    }

    /** Floating types, in the order in which they win the usual arithmetic conversions. */
    enum Precision {
        BFLOAT16(2),
        FLOAT16(2),
        FLOAT(4),
        FLOAT32(4),
        FLOAT32X(8),
        DOUBLE(8),
        FLOAT64(8),
        FLOAT64X(16),
        LONG_DOUBLE(16),
        FLOAT128(16),
        DECIMAL32(4),
        DECIMAL64(8),
        DECIMAL128(16);

        private final int bytes;

        Precision(int bytes) {
            this.bytes = bytes;
        }

        public int bytes() {
            return bytes;
        }
    }

    /** What is known of an array's length. */
    enum Extent {
        /** A constant, written or given by an initializer. */
        FIXED,
        /** Computed at run time. */
        VARIABLE,
        /** {@code []}: an incomplete type or a flexible array member. */
        UNSPECIFIED
    }

    record VoidType(Qualifiers qualifiers) implements CType {
        @Override
        public CType with(Qualifiers qualifiers) {
            return new VoidType(qualifiers);
        }

        @Override
        public boolean isComplete() {
            return false;
        }
    }

    record Bool(Qualifiers qualifiers) implements CType {
        @Override
        public CType with(Qualifiers qualifiers) {
            return new Bool(qualifiers);
        }
    }

    /**
     * An integer type or an enumeration.
     *
     * @param enumeration 0, or a number that tells this enumeration from the file's others
     */
    record Int(Rank rank, int bits, boolean signed, int enumeration, Qualifiers qualifiers) implements CType {
        public static Int of(Rank rank, boolean signed) {
            return new Int(rank, rank.bits, signed, 0, Qualifiers.NONE);
        }

        @Override
        public CType with(Qualifiers qualifiers) {
            return new Int(rank, bits, signed, enumeration, qualifiers);
        }
    }

    record Floating(Precision precision, Qualifiers qualifiers) implements CType {
        public static Floating of(Precision precision) {
            return new Floating(precision, Qualifiers.NONE);
        }

        @Override
        public CType with(Qualifiers qualifiers) {
            return new Floating(precision, qualifiers);
        }
    }

    /** A pair of {@code part}s, which are floating or, in GNU C, integers. */
    record Complex(CType part, Qualifiers qualifiers) implements CType {
        @Override
        public CType with(Qualifiers qualifiers) {
            return new Complex(part, qualifiers);
        }
    }

    record Pointer(CType target, Qualifiers qualifiers) implements CType {
        @Override
        public CType with(Qualifiers qualifiers) {
            return new Pointer(target, qualifiers);
        }

        @Override
        public boolean isVariablyModified() {
            return target.isVariablyModified();
        }
    }

    /** An array; {@code length} is present when the extent is fixed and its value could be folded. The
     * expression that is {@code written} for it is no part of the type's identity. */
    record Array(CType element, Extent extent, OptionalLong length, Optional<Expression> written) implements CType {
        public Array(CType element, Extent extent, OptionalLong length) {
            this(element, extent, length, Optional.empty());
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Array array
                    && element.equals(array.element)
                    && extent == array.extent
                    && length.equals(array.length);
        }

        @Override
        public int hashCode() {
            return Objects.hash(element, extent, length);
        }

        public static Array of(CType element, long length) {
            return new Array(element, Extent.FIXED, OptionalLong.of(length));
        }

        @Override
        public Qualifiers qualifiers() {
            return element.qualifiers();
        }

        @Override
        public CType with(Qualifiers qualifiers) {
            return new Array(element.with(qualifiers), extent, length, written);
        }

        @Override
        public boolean isComplete() {
            return extent != Extent.UNSPECIFIED && element.isComplete();
        }

        @Override
        public boolean hasVariableSize() {
            return extent == Extent.VARIABLE || element.hasVariableSize();
        }

        @Override
        public boolean isVariablyModified() {
            return extent == Extent.VARIABLE || element.isVariablyModified();
        }
    }

    /**
     * A function type.
     *
     * @param parameters their types after adjustment to pointers; empty without a prototype
     */
    record Function(CType result, List<CType> parameters, boolean variadic, boolean prototyped) implements Unqualified {
        @Override
        public boolean isVariablyModified() {
            return result.isVariablyModified();
        }
    }

    /** A structure or a union. */
    record Struct(Aggregate definition, Qualifiers qualifiers) implements CType {
        @Override
        public CType with(Qualifiers qualifiers) {
            return new Struct(definition, qualifiers);
        }

        @Override
        public boolean isComplete() {
            return definition.isComplete();
        }

        @Override
        public boolean hasVariableSize() {
            return definition.hasVariableSize();
        }
    }

    /** A {@code vector_size} or {@code ext_vector_type} vector; its elements may have no address. */
    record Vector(CType element, OptionalLong length, Qualifiers qualifiers) implements CType {
        @Override
        public CType with(Qualifiers qualifiers) {
            return new Vector(element, length, qualifiers);
        }
    }

    /**
     * {@code __builtin_va_list}. It is an array on x86-64 and a structure on AArch64, so a value or a parameter of this
     * type may really be a pointer.
     */
    record VaList(Qualifiers qualifiers) implements CType {
        @Override
        public CType with(Qualifiers qualifiers) {
            return new VaList(qualifiers);
        }
    }

    /** What the binder cannot type, such as the result of an unfamiliar builtin, and what is computed from that. */
    record Unknown() implements Unqualified {}

    /** The kinds that take no qualifiers. */
    sealed interface Unqualified extends CType {
        @Override
        default Qualifiers qualifiers() {
            return Qualifiers.NONE;
        }

        @Override
        default CType with(Qualifiers qualifiers) {
            return this;
        }
    }
}
