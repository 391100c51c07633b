package advise.c.parse;

import java.util.HashMap;
import java.util.Map;

/** The token types of all dialects' keywords and punctuators. {@link Dialect} knows which keywords a file lacks. */
final class Spellings {
    private static final Map<String, Integer> TYPES = new HashMap<>();

    static {
        for (int type = 0; type <= CGrammarParser.VOCABULARY.getMaxTokenType(); type++) {
            String quoted = CGrammarParser.VOCABULARY.getLiteralName(type);
            if (quoted != null) {
                define(type, quoted.substring(1, quoted.length() - 1));
            }
        }
        define(CGrammarParser.StorageClass, "typedef extern static auto register constexpr");
        define(CGrammarParser.StorageClass, "_Thread_local __thread thread_local");
        define(CGrammarParser.Qualifier, "const __const __const__ volatile __volatile __volatile__ _Atomic");
        define(CGrammarParser.Qualifier, "restrict __restrict __restrict__ _Nonnull _Nullable _Null_unspecified");
        define(CGrammarParser.BasicType, "void char short int long float double _Bool bool __int128 __auto_type");
        define(CGrammarParser.BasicType, "signed __signed __signed__ unsigned");
        define(CGrammarParser.Inline, "inline __inline __inline__");
        define(CGrammarParser.Complex, "_Complex __complex __complex__");
        define(CGrammarParser.BitInt, "_BitInt _ExtInt");
        define(CGrammarParser.Alignas, "_Alignas alignas");
        define(CGrammarParser.Alignof, "_Alignof alignof __alignof __alignof__");
        define(CGrammarParser.Typeof, "typeof __typeof __typeof__");
        define(CGrammarParser.TypeofUnqual, "typeof_unqual __typeof_unqual __typeof_unqual__");
        define(CGrammarParser.StaticAssert, "_Static_assert static_assert");
        define(CGrammarParser.Asm, "asm __asm __asm__");
        define(CGrammarParser.Real, "__real __real__");
        define(CGrammarParser.Imag, "__imag __imag__");
        define(CGrammarParser.NamedConstant, "true false nullptr");
        define(CGrammarParser.Attribute, "__attribute __attribute__");
        define(CGrammarParser.LeftBracket, "[ <:");
        define(CGrammarParser.RightBracket, "] :>");
        define(CGrammarParser.LeftBrace, "{ <%");
        define(CGrammarParser.RightBrace, "} %>");
        define(CGrammarParser.CompoundAssign, "*= /= %= += -= &= ^= |= <<= >>=");
    }

    private Spellings() {}

    static boolean contains(String spelling) {
        return TYPES.containsKey(spelling);
    }

    static int typeOf(String spelling, int otherwise) {
        Integer type = TYPES.get(spelling);
        return type == null ? otherwise : type;
    }

    private static void define(int type, String spellings) {
        for (String spelling : spellings.split(" ", -1)) {
            TYPES.put(spelling, type);
        }
    }
}
