package advise.c.parse;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** The tokens of a file as the user saved it, by line, without comments and directives. */
final class RawSource {
    /** A token; its text has one char for each byte, like the preprocessed text, and its column counts characters. */
    record Word(String text, int line, int column) {
        boolean isName() {
            char first = text.charAt(0);
            char last = text.charAt(text.length() - 1);
            return Character.isJavaIdentifierStart(first) && last != '"' && last != '\'';
        }
    }

    private static final Pattern COMMENT = Pattern.compile("/\\*.*?\\*/", Pattern.DOTALL);
    private static final String BYTE_ORDER_MARK = "\357\273\277";

    private final NavigableMap<Integer, List<Word>> lines = new TreeMap<>();
    /** The lines whose first word has no line end before it, but for those in comments and splices. */
    private final Set<Integer> joined = new HashSet<>();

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

    /** The words of a line, and of the lines before {@code end} that a parenthesis, comment or splice joins to it. */
    List<Word> continued(int line, int end) {
        List<Word> words = new ArrayList<>();
        int depth = 0;
        for (Map.Entry<Integer, List<Word>> next : lines.subMap(line, end).entrySet()) {
            if (next.getKey() != line && (words.isEmpty() || (depth == 0 && !joined.contains(next.getKey())))) {
                break;
            }
            for (Word word : next.getValue()) {
                words.add(word);
                depth = Math.max(
                        0, depth + (word.text().equals("(") ? 1 : word.text().equals(")") ? -1 : 0));
            }
        }
        return words;
    }

    /** {@code starts} holds the offset at which each physical line starts in the spliced text. */
    private void scan(String text, int[] starts) {
        Lexer lexer = new Lexer(text);
        int line = 0;
        int counted = 0;
        int column = 1;
        int previousEnd = 0;
        while (lexer.advance()) {
            int start = lexer.start();
            while (starts[line + 1] <= start) {
                counted = starts[++line];
                column = 1;
            }
            List<Word> words = lines.get(line + 1);
            if (words == null && !hasLineEnd(text.substring(previousEnd, start))) {
                joined.add(line + 1);
            }
            previousEnd = start + lexer.spelling().length();
            column += characters(text.substring(counted, start));
            counted = start;
            if (lexer.type() != CGrammarParser.Directive) {
                if (words == null) {
                    words = new ArrayList<>();
                    lines.put(line + 1, words);
                }
                words.add(new Word(lexer.spelling(), line + 1, column));
            }
        }
    }

    /** Outside its comments. */
    private static boolean hasLineEnd(String gap) {
        return gap.startsWith("\n") || COMMENT.matcher(gap).replaceAll("").contains("\n");
    }

    /** Text that is not UTF-8 has one character for each byte. */
    private static int characters(String piece) {
        byte[] bytes = piece.getBytes(StandardCharsets.ISO_8859_1);
        String decoded = new String(bytes, StandardCharsets.UTF_8);
        if (decoded.length() == bytes.length) {
            return bytes.length;
        }
        boolean utf8 = Arrays.equals(decoded.getBytes(StandardCharsets.UTF_8), bytes);
        return utf8 ? decoded.codePointCount(0, decoded.length()) : bytes.length;
    }
}
