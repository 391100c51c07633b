package advise.c.parse;

import org.antlr.v4.runtime.CommonToken;

/** A token as the generated parser sees it. Its token index is that of the syntax tree's token. */
final class Lexeme extends CommonToken {
    private static final long serialVersionUID = 1;

    Lexeme(int type, String text, int index) {
        super(type, text);
        setTokenIndex(index);
    }

    boolean opens() {
        return type == CGrammarParser.LeftParen
                || type == CGrammarParser.LeftBracket
                || type == CGrammarParser.LeftBrace;
    }

    boolean closes() {
        return type == CGrammarParser.RightParen
                || type == CGrammarParser.RightBracket
                || type == CGrammarParser.RightBrace;
    }
}
