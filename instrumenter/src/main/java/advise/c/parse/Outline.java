package advise.c.parse;

import java.util.ArrayList;
import java.util.List;

/**
 * Cuts a file into file-scope pieces by its brackets alone, so it works on text that does not parse. A piece ends with a
 * semicolon or with the body of a function. Positions count the tokens that the parser sees.
 */
final class Outline {
    /** The end of a piece. For a body, {@code first} and {@code last} are its braces; otherwise they are equal. */
    record Ending(int first, int last) {
        boolean isBody() {
            return first < last;
        }
    }

    private final List<Ending> endings = new ArrayList<>();
    private final int lastPosition;
    private int passed;

    Outline(List<Lexeme> lexemes) {
        lastPosition = lexemes.size() - 1;
        int depth = 0;
        int body = -1;
        boolean initializing = false;
        for (int position = 0; position < lexemes.size(); position++) {
            Lexeme lexeme = lexemes.get(position);
            if (depth == 0 && lexeme.getType() == CGrammarParser.Semicolon) {
                endings.add(new Ending(position, position));
                initializing = false;
            } else if (depth == 0 && lexeme.getType() == CGrammarParser.Assign) {
                initializing = true;
            } else if (lexeme.opens() && depth++ == 0) {
                body = !initializing && startsBody(lexemes, position) ? position : -1;
            } else if (lexeme.closes() && depth > 0 && --depth == 0 && body >= 0) {
                endings.add(new Ending(body, position));
            }
        }
    }

    private static boolean startsBody(List<Lexeme> lexemes, int position) {
        if (position == 0 || lexemes.get(position).getType() != CGrammarParser.LeftBrace) {
            return false;
        }
        Lexeme previous = lexemes.get(position - 1);
        return previous.closes() || previous.getType() == CGrammarParser.Semicolon;
    }

    List<Ending> endings() {
        return endings;
    }

    /** The end of the piece that holds a position, which is not before that of an earlier call. */
    Ending endingFrom(int position) {
        while (passed < endings.size() && endings.get(passed).last() < position) {
            passed++;
        }
        return passed < endings.size() ? endings.get(passed) : new Ending(lastPosition, lastPosition);
    }
}
