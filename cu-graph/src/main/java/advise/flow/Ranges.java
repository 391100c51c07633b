package advise.flow;

import advise.model.Type;

/** Which values the arithmetic types hold. */
public final class Ranges {
    private Ranges() {}

    /** The width of an integer or a pointer, the precision of a floating type, else 0. */
    public static int bits(Type type) {
        return switch (type) {
            case BOOL -> 1;
            case I8, U8 -> 8;
            case I16, U16 -> 16;
            case F32 -> 24;
            case I32, U32 -> 32;
            case F64 -> 53;
            case I64, U64, POINTER, WIDE_FLOAT -> 64;
            case I128, U128 -> 128;
            default -> 0;
        };
    }

    public static boolean signed(Type type) {
        return switch (type) {
            case I8, I16, I32, I64, I128 -> true;
            default -> type.isFloating();
        };
    }

    /** Whether {@code wide} holds every value of {@code narrow}. */
    public static boolean holds(Type wide, Type narrow) {
        if (wide == narrow) {
            return true;
        }
        boolean arithmetic = wide.isFloating()
                ? narrow.isFloating() || narrow.isInteger() || narrow == Type.BOOL
                : wide.isInteger() && (narrow.isInteger() || narrow == Type.BOOL);
        return arithmetic && bits(wide) > bits(narrow) && (signed(wide) || !signed(narrow));
    }
}
