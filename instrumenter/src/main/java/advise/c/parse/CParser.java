package advise.c.parse;

import advise.c.syntax.TranslationUnit;

/** Parses and types one preprocessed file. */
public final class CParser {
    private CParser() {}

    /** Parses the compiler's {@code -E} output, read as ISO-8859-1. */
    public static TranslationUnit parse(String preprocessed) {
        throw new UnsupportedOperationException("the parser is not written yet");
    }
}
