package advise.c.parse;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.antlr.v4.runtime.BufferedTokenStream;
import org.antlr.v4.runtime.ListTokenSource;
import org.antlr.v4.runtime.Token;

/**
 * Feeds the parser. It tells typedef names from other identifiers each time that a token is looked at, not when it is
 * scanned, because lookahead may reach a token before the declaration in front of it takes effect. It can also step over
 * the inside of a function's body.
 */
final class LexemeStream extends BufferedTokenStream {
    private final TypedefNames names;
    private final Map<Integer, Integer> skips = new HashMap<>();

    LexemeStream(List<Lexeme> lexemes, TypedefNames names) {
        super(new ListTokenSource(List.of()));
        this.names = names;
        // Filling the buffer by hand keeps each token's index, which fetching would overwrite.
        tokens.addAll(lexemes);
        int last = lexemes.isEmpty() ? 0 : lexemes.get(lexemes.size() - 1).getTokenIndex();
        tokens.add(new Lexeme(Token.EOF, "end of input", last));
        fetchedEOF = true;
        p = 0;
    }

    TypedefNames names() {
        return names;
    }

    /** Makes the braces at these two positions read as an empty pair. */
    void skipBetween(int opening, int closing) {
        skips.put(opening, closing);
    }

    @Override
    public void consume() {
        p = tokens.get(p).getType() == CGrammarParser.LeftBrace ? skips.getOrDefault(p, p + 1) : p + 1;
    }

    @Override
    public Token LT(int k) {
        Token token = super.LT(k);
        if (k > 0 && (token.getType() == CGrammarParser.Identifier || token.getType() == CGrammarParser.TypedefName)) {
            boolean typedef = names.contains(token.getText());
            ((Lexeme) token).setType(typedef ? CGrammarParser.TypedefName : CGrammarParser.Identifier);
        }
        return token;
    }
}
