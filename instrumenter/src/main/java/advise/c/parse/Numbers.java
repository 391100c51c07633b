package advise.c.parse;

import advise.c.syntax.CType;
import advise.c.syntax.CType.Precision;
import advise.c.syntax.CType.Rank;
import advise.c.syntax.Expression;
import advise.c.syntax.Qualifiers;
import advise.c.syntax.TokenRange;
import advise.c.syntax.Types;
import java.math.BigInteger;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;

/** The types of numeric literals, and the values of the integers among them. */
final class Numbers {
    private static final List<Rank> RANKS = List.of(Rank.INT, Rank.LONG, Rank.LONG_LONG);

    private Numbers() {}

    static Expression literal(TokenRange range, String spelling) {
        String text = spelling.toLowerCase(Locale.ROOT).replace("'", "");
        int radix = text.startsWith("0x") ? 16 : text.startsWith("0b") ? 2 : 10;
        int start = radix == 10 ? 0 : 2;
        int digitsEnd = skipDigits(text, start, radix);
        int end = skipFractionAndExponent(text, digitsEnd, radix);
        String fullSuffix = text.substring(end);
        String suffix = fullSuffix.replace("i", "").replace("j", "");
        Expression.Literal real = end > digitsEnd
                ? new Expression.Literal(range, floating(suffix), OptionalLong.empty())
                : integer(range, text.substring(start, end), radix == 10 && text.startsWith("0") ? 8 : radix, suffix);
        return suffix.length() == fullSuffix.length()
                ? real
                : new Expression.Literal(range, new CType.Complex(real.type(), Qualifiers.NONE), OptionalLong.empty());
    }

    private static int skipDigits(String text, int start, int radix) {
        int end = start;
        while (end < text.length() && Character.digit(text.charAt(end), radix) >= 0) {
            end++;
        }
        return end;
    }

    private static int skipFractionAndExponent(String text, int start, int radix) {
        int end = text.startsWith(".", start) ? skipDigits(text, start + 1, radix) : start;
        if (!text.startsWith(radix == 16 ? "p" : "e", end)) {
            return end;
        }
        boolean signed = text.startsWith("+", end + 1) || text.startsWith("-", end + 1);
        return skipDigits(text, end + (signed ? 2 : 1), 10);
    }

    private static Expression.Literal integer(TokenRange range, String digits, int radix, String suffix) {
        BigInteger value;
        try {
            value = new BigInteger(digits, radix);
        } catch (NumberFormatException e) {
            throw new NotUnderstood(range.first(), "unsupported number");
        }
        CType type = integerType(value.bitLength(), radix == 10, suffix);
        return new Expression.Literal(
                range, type, value.bitLength() > Long.SIZE ? OptionalLong.empty() : OptionalLong.of(value.longValue()));
    }

    private static CType integerType(int bits, boolean decimal, String suffix) {
        boolean unsigned = suffix.contains("u");
        String size = suffix.replace("u", "");
        if (size.equals("wb")) {
            return new CType.Int(
                    Rank.BIT_PRECISE, Math.max(bits, 1) + (unsigned ? 0 : 1), !unsigned, 0, Qualifiers.NONE);
        } else if (!"ll".startsWith(size)) {
            return Types.UNKNOWN;
        }
        for (Rank rank : RANKS.subList(size.length(), RANKS.size())) {
            CType.Int signed = CType.Int.of(rank, true);
            if (!unsigned && bits < signed.bits()) {
                return signed;
            } else if ((unsigned || !decimal) && bits <= signed.bits()) {
                return CType.Int.of(rank, false);
            }
        }
        return CType.Int.of(Rank.LONG_LONG, false);
    }

    private static CType floating(String suffix) {
        Precision precision = switch (suffix) {
            case "", "d" -> Precision.DOUBLE;
            case "f" -> Precision.FLOAT;
            case "l", "w" -> Precision.LONG_DOUBLE;
            case "q", "f128" -> Precision.FLOAT128;
            case "bf16" -> Precision.BFLOAT16;
            case "f16" -> Precision.FLOAT16;
            case "f32" -> Precision.FLOAT32;
            case "f32x" -> Precision.FLOAT32X;
            case "f64" -> Precision.FLOAT64;
            case "f64x" -> Precision.FLOAT64X;
            case "df" -> Precision.DECIMAL32;
            case "dd" -> Precision.DECIMAL64;
            case "dl" -> Precision.DECIMAL128;
            default -> null;
        };
        return precision == null ? Types.UNKNOWN : CType.Floating.of(precision);
    }
}
