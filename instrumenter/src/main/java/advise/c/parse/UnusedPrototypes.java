package advise.c.parse;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds the system headers' prototypes of functions that the file never names again. They are most of a small file. */
final class UnusedPrototypes {
    private final ScannedText text;
    private final List<Lexeme> visible;
    private final Map<String, Boolean> repeated = new HashMap<>();
    /** Annotations are matched to declarations by position, so then none may be missing. */
    private final boolean annotated;

    UnusedPrototypes(ScannedText text, List<Lexeme> visible) {
        this.text = text;
        this.visible = visible;
        annotated = text.tokens().attributes().stream()
                .anyMatch(attribute -> attribute.name().startsWith("advise_")
                        && text.tokens().get(attribute.first()).system());
        for (Lexeme lexeme : text.lexemes()) {
            if (lexeme.getType() == CGrammarParser.Identifier) {
                repeated.put(lexeme.getText(), repeated.containsKey(lexeme.getText()));
            }
        }
    }

    /** Whether these positions hold {@code extern TYPE name(...);} and declare nothing else. */
    boolean isAt(int first, int semicolon) {
        Lexeme start = visible.get(first);
        if (annotated
                || !start.getText().equals("extern")
                || !text.tokens().get(start.getTokenIndex()).system()) {
            return false;
        }
        int opening = first;
        while (opening < semicolon && isInResultOrName(visible.get(opening))) {
            opening++;
        }
        return visible.get(opening).getType() == CGrammarParser.LeftParen
                && !repeated.getOrDefault(visible.get(opening - 1).getText(), true)
                && !visible.get(opening + 1).getText().equals("*")
                && closesAt(opening, semicolon - 1);
    }

    /** Not {@code struct}, since the first mention of a tag declares it. */
    private static boolean isInResultOrName(Lexeme lexeme) {
        return switch (lexeme.getType()) {
            case CGrammarParser.StorageClass, CGrammarParser.Qualifier, CGrammarParser.BasicType -> true;
            case CGrammarParser.Complex, CGrammarParser.Identifier -> true;
            default -> lexeme.getText().equals("*");
        };
    }

    private boolean closesAt(int opening, int position) {
        int at = opening;
        for (int depth = 1; depth > 0 && at <= position; ) {
            Lexeme next = visible.get(++at);
            depth += next.opens() ? 1 : next.closes() ? -1 : 0;
        }
        return at == position;
    }
}
