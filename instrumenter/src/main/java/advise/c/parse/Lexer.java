package advise.c.parse;

import java.util.HashMap;
import java.util.Map;

/**
 * Cuts C text into tokens, by longest match, and passes over blanks and comments. A directive is one token, and a
 * character that starts no other token is one too. ANTLR's lexer would first have to build its automaton, in every
 * compilation.
 */
final class Lexer {
    private static final int LONGEST_PUNCTUATOR = 3;

    private final String text;
    /** The text and a line end, at which every token stops. */
    private final char[] chars;
    /** Equal tokens share one string. */
    private final Map<String, String> known = new HashMap<>();

    private int start;
    private int end;
    private int line = 1;
    private int counted;
    private int type;
    private String spelling = "";

    Lexer(String text) {
        this.text = text;
        chars = (text + "\n").toCharArray();
    }

    /** Moves to the next token, if there is one. */
    boolean advance() {
        start = afterBlanks(end);
        if (start >= text.length()) {
            return false;
        }
        type = scan();
        String fresh = text.substring(start, end);
        String earlier = known.putIfAbsent(fresh, fresh);
        spelling = earlier == null ? fresh : earlier;
        type = Spellings.typeOf(spelling, type);
        return true;
    }

    /** A constant of {@link CGrammarParser}. */
    int type() {
        return type;
    }

    String spelling() {
        return spelling;
    }

    int start() {
        return start;
    }

    /** Counts from 1. */
    int line() {
        for (; counted < start; counted++) {
            line += chars[counted] == '\n' ? 1 : 0;
        }
        return line;
    }

    private int afterBlanks(int from) {
        int at = from;
        while (at < chars.length) {
            char next = chars[at];
            if (next == ' ' || (next >= '\t' && next <= '\r')) {
                at++;
            } else if (next == '/' && chars[at + 1] == '/') {
                at = find(at, '\n', '\n');
            } else if (next == '/' && chars[at + 1] == '*' && text.indexOf("*/", at + 2) >= 0) {
                at = text.indexOf("*/", at + 2) + 2;
            } else {
                break;
            }
        }
        return at;
    }

    /** Finds the token's end, and returns its type unless {@link Spellings} has one for it. */
    private int scan() {
        char first = chars[start];
        int quote = start + encodingLength();
        if ((chars[quote] == '"' || chars[quote] == '\'') && scanQuoted(quote)) {
            return chars[quote] == '"' ? CGrammarParser.StringLiteral : CGrammarParser.Character;
        } else if (isDigit(first) || (first == '.' && isDigit(chars[start + 1]))) {
            end = endOfNumber();
            return CGrammarParser.Number;
        } else if (first == '#') {
            end = find(start, '\n', '\r');
            return CGrammarParser.Directive;
        }
        end = endOfWord();
        if (end > start) {
            return CGrammarParser.Identifier;
        }
        end = endOfPunctuator();
        return CGrammarParser.Stray;
    }

    private int encodingLength() {
        return switch (chars[start]) {
            case 'u' -> chars[start + 1] == '8' ? 2 : 1;
            case 'U', 'L' -> 1;
            default -> 0;
        };
    }

    /** Fails if the line ends first, and for an empty character constant. */
    private boolean scanQuoted(int opening) {
        char quote = chars[opening];
        int at = opening + 1;
        while (at < chars.length && chars[at] != quote && chars[at] != '\n') {
            at += chars[at] == '\\' ? 2 : 1;
        }
        end = at + 1;
        return at < chars.length && chars[at] == quote && (quote == '"' || at > opening + 1);
    }

    /** Of a preprocessing number, with C23's separators. */
    private int endOfNumber() {
        int at = start + 1;
        while (true) {
            char next = chars[at];
            if (("eEpP".indexOf(next) >= 0 && (chars[at + 1] == '+' || chars[at + 1] == '-'))
                    || (next == '\'' && isAlphanumeric(chars[at + 1]))) {
                at += 2;
            } else if (isAlphanumeric(next) || next == '.') {
                at++;
            } else {
                return at;
            }
        }
    }

    private int endOfWord() {
        int at = start;
        while (isAlphanumeric(chars[at])
                || chars[at] == '$'
                || chars[at] >= 0x80
                || (chars[at] == '\\' && (chars[at + 1] == 'u' || chars[at + 1] == 'U'))) {
            at++;
        }
        return at;
    }

    private int endOfPunctuator() {
        boolean mayGoOn = "=<>+-&|.:%".indexOf(chars[start + 1]) >= 0;
        int at = mayGoOn ? Math.min(start + LONGEST_PUNCTUATOR, text.length()) : start + 1;
        while (at > start + 1 && !Spellings.contains(text.substring(start, at))) {
            at--;
        }
        return at;
    }

    private int find(int from, char one, char other) {
        int at = from;
        while (chars[at] != one && chars[at] != other) {
            at++;
        }
        return at;
    }

    private static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }

    private static boolean isAlphanumeric(char c) {
        return (c >= 'a' && c <= 'z') || c == '_' || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9');
    }
}
