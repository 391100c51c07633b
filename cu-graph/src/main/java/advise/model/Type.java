package advise.model;

/** The type of a value, as far as analysis needs it. */
public enum Type {
    VOID,
    BOOL,
    I8,
    U8,
    I16,
    U16,
    I32,
    U32,
    I64,
    U64,
    I128,
    U128,
    F32,
    F64,
    /** A floating type other than {@code float} and {@code double}. */
    WIDE_FLOAT,
    COMPLEX,
    POINTER,
    ARRAY,
    /** A struct or a union. */
    RECORD,
    /** Anything else, such as a vector, a bit-field or a function. */
    OTHER;

    public boolean isInteger() {
        return compareTo(I8) >= 0 && compareTo(U128) <= 0;
    }

    public boolean isFloating() {
        return this == F32 || this == F64 || this == WIDE_FLOAT;
    }
}
