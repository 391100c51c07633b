package advise.c.parse;

import advise.c.syntax.Attribute;
import advise.c.syntax.Token;
import advise.c.syntax.TokenRange;
import advise.c.syntax.Tokens;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * The tokens of a file, and where the hidden ones stand among those that the parser sees. A token inside an
 * attribute's argument has nothing hidden around it.
 *
 * @param lexemes one for each token
 * @param hidden the indices of the tokens of {@link Asides}
 */
record ScannedText(Tokens tokens, List<Lexeme> lexemes, BitSet hidden) {
    List<Lexeme> visible() {
        List<Lexeme> visible = new ArrayList<>(lexemes.size());
        for (int index = hidden.nextClearBit(0); index < lexemes.size(); index = hidden.nextClearBit(index + 1)) {
            visible.add(lexemes.get(index));
        }
        return visible;
    }

    /** The first of the attributes and {@code __extension__}s in front of a token, or else that token. */
    int withLeading(int token) {
        int first = hidden.get(token) ? token : hidden.previousClearBit(token - 1) + 1;
        while (tokens.get(first).kind() == Token.Kind.PRAGMA) {
            first++;
        }
        return first;
    }

    /** The last token of the attributes after a token, or else that token. */
    int withTrailing(int token) {
        return hidden.get(token) ? token : hidden.nextClearBit(token + 1) - 1;
    }

    /** The attributes in a range and directly in front of it. */
    List<Attribute> attributesUpTo(int first, int last) {
        return tokens.attributesIn(new TokenRange(withLeading(first), last));
    }

    List<Attribute> attributesAfter(int token) {
        return hidden.get(token + 1) ? tokens.attributesIn(new TokenRange(token, withTrailing(token))) : List.of();
    }
}
