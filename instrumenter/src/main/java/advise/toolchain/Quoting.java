package advise.toolchain;

import java.util.ArrayList;
import java.util.List;

/** The two ways in which builds write a command as one text. They differ in backslashes inside quotes. */
enum Quoting {
    /** A POSIX shell's, without expansions. */
    SHELL,
    /** That of gcc's response files, where a backslash escapes anything anywhere. */
    RESPONSE_FILE;

    private static final char UNQUOTED = 0;

    List<String> split(String text) {
        List<String> words = new ArrayList<>();
        int at = 0;
        while (at < text.length()) {
            at = isSpace(text.charAt(at)) ? at + 1 : addWord(text, at, words);
        }
        return words;
    }

    /** One word as a response file holds it. */
    static String quote(String word) {
        return '"' + word.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    }

    private int addWord(String text, int start, List<String> words) {
        StringBuilder word = new StringBuilder();
        char quote = UNQUOTED;
        int at = start;
        while (at < text.length() && (quote != UNQUOTED || !isSpace(text.charAt(at)))) {
            char c = text.charAt(at++);
            if (c == '\\' && at < text.length() && escapes(quote, text.charAt(at))) {
                word.append(text.charAt(at++));
            } else if (c == quote) {
                quote = UNQUOTED;
            } else if (quote == UNQUOTED && (c == '"' || c == '\'')) {
                quote = c;
            } else {
                word.append(c);
            }
        }
        words.add(word.toString());
        return at;
    }

    private boolean escapes(char quote, char next) {
        return this == RESPONSE_FILE || quote == UNQUOTED || (quote == '"' && "\"\\$`".indexOf(next) >= 0);
    }

    private static boolean isSpace(char c) {
        return " \t\r\n\f\013".indexOf(c) >= 0;
    }
}
