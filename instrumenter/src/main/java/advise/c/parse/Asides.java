package advise.c.parse;

import advise.c.syntax.Attribute;
import advise.c.syntax.TokenRange;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Finds attributes, pragmas and {@code __extension__}. They may stand almost anywhere, so hiding them from the parser
 * keeps the grammar small and free of long lookahead.
 */
final class Asides {
    private final List<Lexeme> lexemes;
    private final BitSet hidden = new BitSet();
    private final List<Attribute> attributes = new ArrayList<>();

    Asides(List<Lexeme> lexemes) {
        this.lexemes = lexemes;
        int index = 0;
        while (index < lexemes.size()) {
            int end = endOfAside(index);
            hidden.set(index, end);
            index = Math.max(end, index + 1);
        }
    }

    BitSet hidden() {
        return hidden;
    }

    List<Attribute> attributes() {
        return List.copyOf(attributes);
    }

    /** The attribute's name, or that of a machine mode, without the optional underscores around it. */
    static String plainName(String word) {
        boolean wrapped = word.length() > 4 && word.startsWith("__") && word.endsWith("__");
        return wrapped ? word.substring(2, word.length() - 2) : word;
    }

    /** The index past the aside that starts at {@code first}, or {@code first} when none does. */
    private int endOfAside(int first) {
        int type = type(first);
        if (type == CGrammarParser.Directive || type == CGrammarParser.Extension) {
            return first + 1;
        } else if (type == CGrammarParser.Attribute && type(first + 1) == CGrammarParser.LeftParen) {
            return specifier(first, first + 1);
        } else if (type == CGrammarParser.LeftBracket && type(first + 1) == CGrammarParser.LeftBracket) {
            return specifier(first, first);
        }
        return first;
    }

    private int specifier(int first, int outerBracket) {
        TokenRange specifier = new TokenRange(first, closing(outerBracket));
        int index = outerBracket + 2;
        while (index < specifier.last() - 1) {
            index = type(index) == CGrammarParser.Comma ? index + 1 : attribute(index, specifier);
        }
        return specifier.last() + 1;
    }

    private int attribute(int first, TokenRange specifier) {
        int name = type(first + 1) == CGrammarParser.Colon && first + 3 < specifier.last() ? first + 3 : first;
        int last = type(name + 1) == CGrammarParser.LeftParen ? closing(name + 1) : name;
        attributes.add(new Attribute(
                new TokenRange(first, last),
                plainName(lexemes.get(name).getText()),
                new TokenRange(name + 2, last - 1),
                specifier));
        return last + 1;
    }

    private int closing(int opening) {
        int depth = 0;
        for (int index = opening; index < lexemes.size(); index++) {
            if (lexemes.get(index).opens()) {
                depth++;
            } else if (lexemes.get(index).closes() && --depth == 0) {
                return index;
            }
        }
        return lexemes.size() - 1;
    }

    private int type(int index) {
        return index < lexemes.size() ? lexemes.get(index).getType() : CGrammarLexer.EOF;
    }
}
