package advise.c.parse;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.Token;

/** The tokens of a file as the user saved it, by line, without comments and directives. */
final class RawSource {
    /** A token; its text has one char for each byte, like the preprocessed text, and its column counts characters. */
    record Word(String text, int column) {
        boolean isName() {
            char first = text.charAt(0);
            char last = text.charAt(text.length() - 1);
            return Character.isJavaIdentifierStart(first) && last != '"' && last != '\'';
        }
    }

    private static final String BYTE_ORDER_MARK = "\357\273\277";

    private final Map<Integer, List<Word>> lines = new HashMap<>();

    RawSource(byte[] bytes) {
        String text = new String(bytes, StandardCharsets.ISO_8859_1);
        String body = text.startsWith(BYTE_ORDER_MARK) ? text.substring(BYTE_ORDER_MARK.length()) : text;
        StringBuilder spliced = new StringBuilder();
        List<String> physical = body.lines().toList();
        int[] starts = new int[physical.size() + 1];
        for (int line = 0; line < physical.size(); line++) {
            String content = physical.get(line).stripTrailing();
            spliced.append(content.endsWith("\\") ? content.substring(0, content.length() - 1) : content + "\n");
            starts[line + 1] = spliced.length();
        }
        scan(spliced.toString(), starts);
    }

    List<Word> line(int number) {
        return lines.getOrDefault(number, List.of());
    }

    /** {@code starts} holds the offset at which each physical line starts in the spliced text. */
    private void scan(String text, int[] starts) {
        CGrammarLexer lexer = new CGrammarLexer(CharStreams.fromString(text));
        int line = 0;
        int counted = 0;
        int column = 1;
        for (Token token = lexer.nextToken(); token.getType() != Token.EOF; token = lexer.nextToken()) {
            int start = token.getStartIndex();
            while (starts[line + 1] <= start) {
                counted = starts[++line];
                column = 1;
            }
            column += characters(text.substring(counted, start));
            counted = start;
            if (token.getType() != CGrammarLexer.Directive) {
                lines.computeIfAbsent(line + 1, number -> new ArrayList<>()).add(new Word(token.getText(), column));
            }
        }
    }

    /** Text that is not UTF-8 has one character for each byte. */
    private static int characters(String piece) {
        byte[] bytes = piece.getBytes(StandardCharsets.ISO_8859_1);
        String decoded = new String(bytes, StandardCharsets.UTF_8);
        boolean utf8 = Arrays.equals(decoded.getBytes(StandardCharsets.UTF_8), bytes);
        return utf8 ? decoded.codePointCount(0, decoded.length()) : bytes.length;
    }
}
