package advise.c.parse;

import advise.c.syntax.Token;
import advise.c.syntax.Tokens;
import advise.c.syntax.TranslationUnit;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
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
    /** The words that a parenthesis follows. */
    private final Set<RawSource.Word> applied = new HashSet<>();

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

    /** The macro without parameters whose whole expansion these tokens are. */
    public Optional<String> macro(int first, int last) {
        RawSource.Word origin = origin(first);
        boolean whole = origin != null
                && origin.isName()
                && !applied.contains(origin)
                && !origin.text().equals(tokens.get(first).text())
                && origin.equals(origin(last))
                && !hasOrigin(first - 1, first)
                && !hasOrigin(last + 1, first);
        return origin != null && whole ? Optional.of(origin.text()) : Optional.empty();
    }

    private boolean hasOrigin(int index, int asOf) {
        return index >= 0
                && index < tokens.all().size()
                && sameLine(tokens.get(index), tokens.get(asOf))
                && Objects.equals(origin(index), origin(asOf));
    }

    private RawSource.@Nullable Word origin(int index) {
        if (!origins.containsKey(index)) {
            alignLineOf(index);
        }
        return origins.get(index);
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
        int nextLine = lineOfNext(token, end);
        List<RawSource.Word> written = sources.computeIfAbsent(
                        token.file(), name -> files.apply(name).map(RawSource::new))
                .map(source -> source.continued(token.line(), nextLine))
                .orElse(List.of());
        for (int word = 1; word < written.size(); word++) {
            if (written.get(word).text().equals("(")) {
                applied.add(written.get(word - 1));
            }
        }
        RawSource.Word[] aligned = LineAlignment.origins(written, tokens.all().subList(first, end));
        for (int offset = 0; offset < aligned.length; offset++) {
            origins.put(first + offset, aligned[offset]);
        }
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
