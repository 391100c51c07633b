package advise.c.parse;

import advise.c.parse.Expander.Piece;
import advise.c.parse.Expander.Use;
import advise.c.syntax.Token;
import advise.c.syntax.TokenRange;
import advise.c.syntax.Tokens;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds the macros without parameters that tokens came out of, also within other macros and their arguments. */
public final class MacroOrigins {
    /** A macro, and all the tokens that it became. */
    public record Expansion(String macro, TokenRange range) {
        /** Not so for a token that was pasted together from macros. */
        public boolean isNamed() {
            return !macro.equals(Expander.PASTED);
        }
    }

    private final Tokens tokens;
    private final SourcePositions positions;
    private final Expander expander;

    /** By their first token; nothing for a line that does not expand to the compiler's tokens. */
    private final Map<Integer, Optional<List<Piece>>> lines = new HashMap<>();

    private TokenRange recent = new TokenRange(0, -1);

    public MacroOrigins(Tokens tokens, SourcePositions positions) {
        this.tokens = tokens;
        this.positions = positions;
        expander = new Expander(tokens.definitions());
    }

    /** The expansions that hold a token, outermost first; nothing if a macro made it in a way that we cannot follow. */
    public Optional<List<Expansion>> of(int token) {
        if (token < recent.first() || token > recent.last()) {
            recent = positions.lineOf(token);
        }
        TokenRange line = recent;
        return lines.computeIfAbsent(line.first(), first -> expand(line))
                .map(pieces -> expansions(pieces, token - line.first(), line.first()))
                .or(() -> positions.isFromMacro(token) ? Optional.empty() : Optional.of(List.of()));
    }

    private static List<Expansion> expansions(List<Piece> pieces, int at, int offset) {
        List<Expansion> found = new ArrayList<>();
        for (Use use : pieces.get(at).trail()) {
            int first = at;
            int last = at;
            while (!use.applied && first > 0 && pieces.get(first - 1).trail().contains(use)) {
                first--;
            }
            while (!use.applied
                    && last + 1 < pieces.size()
                    && pieces.get(last + 1).trail().contains(use)) {
                last++;
            }
            if (!use.applied) {
                found.add(new Expansion(use.macro, new TokenRange(offset + first, offset + last)));
            }
        }
        return found;
    }

    /**
     * The compiler breaks a line elsewhere than the user did if a macro's arguments go on in the next. The tokens are
     * then the end of the expansion, or the start of a longer one.
     */
    private Optional<List<Piece>> expand(TokenRange line) {
        return expand(line, false).or(() -> expand(line, true));
    }

    private Optional<List<Piece>> expand(TokenRange line, boolean closed) {
        List<Token> actual = tokens.all().subList(line.first(), line.last() + 1);
        List<Piece> pieces =
                expander.expand(positions.written(line, closed), actual.get(0).start());
        int spare = pieces.size() - actual.size();
        for (int skipped = 0; skipped <= spare; skipped++) {
            int start = closed ? skipped : spare - skipped;
            int same = 0;
            while (same < actual.size() && matches(pieces.get(start + same), actual.get(same))) {
                same++;
            }
            if (same == actual.size()) {
                return Optional.of(pieces.subList(start, start + same));
            }
        }
        return Optional.empty();
    }

    private static boolean matches(Piece piece, Token token) {
        return piece.text().equals(token.text())
                || piece.text().equals(Expander.ANY)
                || Tokens.readable(piece.text()).equals(Tokens.readable(token.text()));
    }
}
