package advise.c.syntax;

/**
 * One token of the preprocessed text. Line markers, comments and directives other than pragmas lie between tokens.
 *
 * @param text the spelling, one char for each byte; a digraph keeps its spelling
 * @param start the offset of the first char in the preprocessed text
 * @param file the presumed file, as the line markers name it, unescaped and decoded as UTF-8
 * @param line the presumed line
 * @param system whether that file is a system header; the expansion of {@code NULL} in a user's file is the user's
 */
public record Token(Kind kind, String text, int start, String file, int line, boolean system) {
    public enum Kind {
        /** An identifier or a keyword. */
        WORD,
        NUMBER,
        CHARACTER,
        STRING,
        PUNCTUATOR,
        /** A whole {@code #pragma} line without its line end. Text inserted beside it needs a line of its own. */
        PRAGMA
    }

    /** The offset just past the last char. */
    public int end() {
        return start + text.length();
    }
}
