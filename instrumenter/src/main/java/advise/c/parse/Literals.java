package advise.c.parse;

import advise.c.syntax.CType;
import advise.c.syntax.CType.Rank;
import advise.c.syntax.Expression;
import advise.c.syntax.TokenRange;
import advise.c.syntax.Types;
import java.util.List;
import java.util.OptionalLong;
import org.antlr.v4.runtime.Token;

/** The types and values of character and string literals, in the UTF-8 execution character set. */
final class Literals {
    private Literals() {}

    static Expression character(TokenRange range, String text, Dialect dialect) {
        String prefix = text.substring(0, text.indexOf('\''));
        String body = text.substring(prefix.length() + 1, text.length() - 1);
        if (!prefix.isEmpty()) {
            int[] codePoints = Escapes.wide(body);
            return new Expression.Literal(range, prefixed(prefix), OptionalLong.of(codePoints[codePoints.length - 1]));
        }
        String bytes = Escapes.narrow(body);
        int value = 0;
        for (int index = 0; index < bytes.length(); index++) {
            value = value << Byte.SIZE | bytes.charAt(index);
        }
        boolean extendsSign = bytes.length() == 1 && dialect.plainChar().signed();
        return new Expression.Literal(range, Types.INT, OptionalLong.of(extendsSign ? (byte) value : value));
    }

    static Expression string(TokenRange range, List<Token> pieces, Dialect dialect) {
        String prefix = "";
        for (Token piece : pieces) {
            int quote = piece.getText().indexOf('"');
            prefix = quote == 1 ? piece.getText().substring(0, 1) : prefix;
        }
        if (prefix.isEmpty()) {
            String value = narrowText(pieces);
            return new Expression.StringLiteral(range, CType.Array.of(dialect.plainChar(), value.length() + 1L), value);
        }
        StringBuilder value = new StringBuilder();
        long length = 1;
        for (Token piece : pieces) {
            for (int codePoint : Escapes.wide(body(piece))) {
                value.appendCodePoint(Character.isValidCodePoint(codePoint) ? codePoint : '?');
                length += prefix.equals("u") ? Character.charCount(codePoint) : 1;
            }
        }
        return new Expression.StringLiteral(range, CType.Array.of(prefixed(prefix), length), value.toString());
    }

    /** The bytes of adjacent string literals, one char each. */
    static String narrowText(List<? extends Token> pieces) {
        StringBuilder text = new StringBuilder();
        for (Token piece : pieces) {
            if (piece.getType() == CGrammarParser.StringLiteral) {
                text.append(Escapes.narrow(body(piece)));
            }
        }
        return text.toString();
    }

    private static String body(Token piece) {
        String text = piece.getText();
        return text.substring(text.indexOf('"') + 1, text.length() - 1);
    }

    private static CType prefixed(String prefix) {
        return switch (prefix) {
            case "u8" -> CType.Int.of(Rank.CHAR, false);
            case "u" -> CType.Int.of(Rank.SHORT, false);
            case "U" -> CType.Int.of(Rank.INT, false);
            default -> Types.INT;
        };
    }
}
