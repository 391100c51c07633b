package advise.c.parse;

import advise.c.syntax.Token;
import advise.c.syntax.Tokens;
import advise.c.syntax.TranslationUnit;
import java.util.Optional;
import java.util.function.Function;

/** Finds the columns of tokens in the user's files. */
public final class SourcePositions {
    private final Tokens tokens;

    /** Takes a function from a presumed file name to the file's bytes, or to nothing when it cannot be read. */
    public SourcePositions(TranslationUnit unit, Function<String, Optional<byte[]>> files) {
        this.tokens = unit.tokens();
    }

    /** The column of a token, from 1, in characters. */
    public int column(int index) {
        Token token = tokens.get(index);
        return token.start() - tokens.text().lastIndexOf('\n', token.start());
    }
}
