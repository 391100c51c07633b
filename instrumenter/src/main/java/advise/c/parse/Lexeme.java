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
        return type == CGrammarLexer.LeftParen || type == CGrammarLexer.LeftBracket || type == CGrammarLexer.LeftBrace;
    }

    boolean closes() {
        return type == CGrammarLexer.RightParen
                || type == CGrammarLexer.RightBracket
                || type == CGrammarLexer.RightBrace;
    }
}
