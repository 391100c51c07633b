package advise.c.parse;

import advise.c.syntax.Token;
import advise.c.syntax.Tokens;
import advise.c.syntax.TranslationUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * Finds the columns of tokens in the user's files. Preprocessing keeps lines but not columns, so the tokens of a
 * preprocessed line are aligned with those of the line that the user wrote. A token that came out of a macro gets the
 * column of the macro's name.
 */
public final class SourcePositions {
    private final Tokens tokens;
    private final Function<String, Optional<byte[]>> files;
    private final Map<String, Optional<RawSource>> sources = new HashMap<>();
    private final Map<Integer, Integer> columns = new HashMap<>();

    /** Takes a function from a presumed file name to the file's bytes, or to nothing when it cannot be read. */
    public SourcePositions(TranslationUnit unit, Function<String, Optional<byte[]>> files) {
        this.tokens = unit.tokens();
        this.files = files;
    }

    /**
     * The column of a token, from 1, in characters; a tab is one character. Without the file or the line, as can
     * happen after {@code #line}, it is the column in the preprocessed text.
     */
    public int column(int index) {
        if (!columns.containsKey(index)) {
            alignLineOf(index);
        }
        int start = tokens.get(index).start();
        Integer column = columns.get(index);
        return column != null && column > 0 ? column : start - tokens.text().lastIndexOf('\n', start);
    }

    private void alignLineOf(int index) {
        Token token = tokens.get(index);
        int first = index;
        while (first > 0 && sameLine(tokens.get(first - 1), token)) {
            first--;
        }
        int end = index + 1;
        while (end < tokens.all().size() && sameLine(tokens.get(end), token)) {
            end++;
        }
        List<RawSource.Word> written = sources.computeIfAbsent(
                        token.file(), name -> files.apply(name).map(RawSource::new))
                .map(source -> source.line(token.line()))
                .orElse(List.of());
        int[] aligned = LineAlignment.columns(written, tokens.all().subList(first, end));
        for (int offset = 0; offset < aligned.length; offset++) {
            columns.put(first + offset, aligned[offset]);
        }
    }

    private static boolean sameLine(Token a, Token b) {
        return a.line() == b.line() && a.file().equals(b.file());
    }
}
