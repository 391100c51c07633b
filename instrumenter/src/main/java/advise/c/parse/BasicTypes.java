package advise.c.parse;

import static java.util.Map.entry;

import advise.c.syntax.CType;
import advise.c.syntax.CType.Precision;
import advise.c.syntax.CType.Rank;
import advise.c.syntax.Qualifiers;
import advise.c.syntax.Types;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** The types that keywords, predeclared names and machine modes stand for. */
final class BasicTypes {
    /** Typedefs rather than keywords, because glibc declares some of them itself for compilers that lack them. */
    static final Map<String, CType> PREDECLARED = Map.ofEntries(
            entry("__builtin_va_list", new CType.VaList(Qualifiers.NONE)),
            entry("__builtin_sysv_va_list", new CType.VaList(Qualifiers.NONE)),
            entry("__builtin_ms_va_list", new CType.VaList(Qualifiers.NONE)),
            entry("__int128_t", CType.Int.of(Rank.INT128, true)),
            entry("__uint128_t", CType.Int.of(Rank.INT128, false)),
            floating("__bf16", Precision.BFLOAT16),
            floating("__fp16", Precision.FLOAT16),
            floating("_Float16", Precision.FLOAT16),
            floating("_Float32", Precision.FLOAT32),
            floating("_Float32x", Precision.FLOAT32X),
            floating("_Float64", Precision.FLOAT64),
            floating("_Float64x", Precision.FLOAT64X),
            floating("_Float128", Precision.FLOAT128),
            floating("__float80", Precision.LONG_DOUBLE),
            floating("__float128", Precision.FLOAT128),
            floating("_Decimal32", Precision.DECIMAL32),
            floating("_Decimal64", Precision.DECIMAL64),
            floating("_Decimal128", Precision.DECIMAL128));

    private BasicTypes() {}

    private static Map.Entry<String, CType> floating(String name, Precision precision) {
        return entry(name, CType.Floating.of(precision));
    }

    /** The type of keywords such as {@code unsigned long}, in any order; none at all mean {@code int}. */
    static CType of(List<String> words, Dialect dialect) {
        if (words.contains("void")) {
            return Types.VOID;
        } else if (words.contains("_Bool") || words.contains("bool")) {
            return Types.BOOL;
        } else if (words.contains("float")) {
            return CType.Floating.of(Precision.FLOAT);
        } else if (words.contains("double")) {
            return CType.Floating.of(words.contains("long") ? Precision.LONG_DOUBLE : Precision.DOUBLE);
        } else if (words.contains("char") && words.size() == 1) {
            return dialect.plainChar();
        }
        return CType.Int.of(rank(words), !words.contains("unsigned"));
    }

    private static Rank rank(List<String> words) {
        if (words.contains("char")) {
            return Rank.CHAR;
        } else if (words.contains("short")) {
            return Rank.SHORT;
        } else if (words.contains("__int128")) {
            return Rank.INT128;
        }
        return switch (Collections.frequency(words, "long")) {
            case 0 -> Rank.INT;
            case 1 -> Rank.LONG;
            default -> Rank.LONG_LONG;
        };
    }

    /** The type that {@code __attribute__((mode(...)))} makes of {@code base}. */
    static CType withMode(CType base, String mode) {
        boolean signed = base instanceof CType.Int integer && integer.signed();
        CType type = switch (mode) {
            case "QI", "byte" -> CType.Int.of(Rank.CHAR, signed);
            case "HI" -> CType.Int.of(Rank.SHORT, signed);
            case "SI" -> CType.Int.of(Rank.INT, signed);
            case "DI", "word", "pointer", "unwind_word" -> CType.Int.of(Rank.LONG, signed);
            case "TI" -> CType.Int.of(Rank.INT128, signed);
            case "HF", "HC" -> CType.Floating.of(Precision.FLOAT16);
            case "SF", "SC" -> CType.Floating.of(Precision.FLOAT);
            case "DF", "DC" -> Types.DOUBLE;
            case "XF", "XC" -> CType.Floating.of(Precision.LONG_DOUBLE);
            case "TF", "TC" -> CType.Floating.of(Precision.FLOAT128);
            default -> Types.UNKNOWN;
        };
        return base instanceof CType.Complex && type.isArithmetic()
                ? new CType.Complex(type, base.qualifiers())
                : type.with(base.qualifiers());
    }
}
