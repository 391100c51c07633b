package advise.c.parse;

import advise.c.syntax.Token;
import advise.c.syntax.TokenRange;
import advise.c.syntax.Tokens;
import advise.c.syntax.TranslationUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Finds the places of tokens in the user's files. Preprocessing loses columns, and joins lines that a macro's arguments,
 * a comment or a splice connect. So the tokens of a preprocessed line are aligned with those of the lines that the user
 * wrote. A token that came out of a macro stands at the macro's name, unless it was among statements passed to it.
 */
public final class SourcePositions {
    /** Both count from 1. A column counts characters, and a tab is one. */
    public record Position(int line, int column) {}

    private final Tokens tokens;
    private final Function<String, Optional<byte[]>> files;
    private final Map<String, Optional<RawSource>> sources = new HashMap<>();
    private final Map<Integer, RawSource.@Nullable Word> origins = new HashMap<>();

    /** Takes a function from a presumed file name to the file's bytes, or to nothing when it cannot be read. */
    public SourcePositions(TranslationUnit unit, Function<String, Optional<byte[]>> files) {
        this.tokens = unit.tokens();
        this.files = files;
    }

    /**
     * Where a token was written. Without the file or the line, as can happen after {@code #line}, it is the presumed
     * line and the column in the preprocessed text.
     */
    public Position of(int index) {
        Token token = tokens.get(index);
        RawSource.Word origin = origin(index);
        return origin != null
                ? new Position(origin.line(), origin.column())
                : new Position(token.line(), token.start() - tokens.text().lastIndexOf('\n', token.start()));
    }

    /** Whether a token stands at the name of a macro, and not at a word like itself. */
    boolean isFromMacro(int index) {
        RawSource.Word origin = origin(index);
        return origin != null && !origin.text().equals(tokens.get(index).text());
    }

    private RawSource.@Nullable Word origin(int index) {
        if (!origins.containsKey(index)) {
            TokenRange line = lineOf(index);
            RawSource.Word[] aligned =
                    LineAlignment.origins(written(line, false), tokens.all().subList(line.first(), line.last() + 1));
            for (int offset = 0; offset < aligned.length; offset++) {
                origins.put(line.first() + offset, aligned[offset]);
            }
        }
        return origins.get(index);
    }

    /** The tokens that have the same presumed line. */
    TokenRange lineOf(int index) {
        Token token = tokens.get(index);
        int first = index;
        while (first > 0 && sameLine(tokens.get(first - 1), token)) {
            first--;
        }
        int end = index + 1;
        while (end < tokens.all().size() && sameLine(tokens.get(end), token)) {
            end++;
        }
        return new TokenRange(first, end - 1);
    }

    /** The words that the user wrote for them, and if {@code closed}, all up to the end of their parentheses. */
    List<RawSource.Word> written(TokenRange line, boolean closed) {
        Token token = tokens.get(line.first());
        int nextLine = closed ? Integer.MAX_VALUE : lineOfNext(token, line.last() + 1);
        return sources.computeIfAbsent(token.file(), name -> files.apply(name).map(RawSource::new))
                .map(source -> source.continued(token.line(), nextLine))
                .orElse(List.of());
    }

    private int lineOfNext(Token token, int next) {
        boolean follows = next < tokens.all().size()
                && tokens.get(next).file().equals(token.file())
                && tokens.get(next).line() > token.line();
        return follows ? tokens.get(next).line() : Integer.MAX_VALUE;
    }

    private static boolean sameLine(Token a, Token b) {
        return a.line() == b.line() && a.file().equals(b.file());
    }
}
