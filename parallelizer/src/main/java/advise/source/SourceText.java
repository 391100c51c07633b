package advise.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One file, with one char for each byte. Each file has one instance, which equals only itself. */
public final class SourceText {
    private static final Pattern LINE_END = Pattern.compile("\r\n?|\n");
    private static final String BYTE_ORDER_MARK = "\357\273\277";

    private final Path path;
    private final String text;
    private final int[] lineStarts;
    private @Nullable Words words;

    public SourceText(Path path, String text) {
        this.path = path;
        this.text = text;
        lineStarts = IntStream.concat(
                        IntStream.of(text.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK.length() : 0),
                        LINE_END.matcher(text).results().mapToInt(MatchResult::end))
                .toArray();
    }

    /** Absolute and normalized. */
    public Path path() {
        return path;
    }

    public String text() {
        return text;
    }

    public Words words() {
        if (words == null) {
            words = new Words(text, lineStarts[0]);
        }
        return words;
    }

    /** The offset of a place as the model gives it, whose column counts characters; -1 if there is no such place. */
    public int offset(int line, int column) {
        if (line < 1 || line > lineStarts.length) {
            return -1;
        }
        int start = lineStarts[line - 1];
        byte[] bytes = text.substring(start, lineEnd(start)).getBytes(ISO_8859_1);
        String decoded = new String(bytes, UTF_8);
        boolean utf8 = Arrays.equals(decoded.getBytes(UTF_8), bytes);
        if (column < 1 || column > (utf8 ? decoded.codePointCount(0, decoded.length()) : bytes.length)) {
            return -1;
        }
        return start
                + (utf8
                        ? decoded.substring(0, decoded.offsetByCodePoints(0, column - 1))
                                .getBytes(UTF_8)
                                .length
                        : column - 1);
    }

    /** The number of the line that holds the offset, from 1. */
    public int line(int offset) {
        int found = Arrays.binarySearch(lineStarts, offset);
        return Math.max(1, found >= 0 ? found + 1 : -found - 1);
    }

    public int lineStart(int offset) {
        return lineStarts[line(offset) - 1];
    }

    /** Where the line's end mark starts, or the file ends. */
    public int lineEnd(int offset) {
        Matcher end = LINE_END.matcher(text);
        return end.find(offset) ? end.start() : text.length();
    }

    /** The starts of the lines that begin after {@code from} and before {@code to}. */
    IntStream lineStartsBetween(int from, int to) {
        return Arrays.stream(lineStarts, line(from), lineStarts.length).takeWhile(start -> start < to);
    }

    /** The blanks that open the line which holds the offset. */
    public String indent(int offset) {
        int start = lineStart(offset);
        int end = start;
        while (end < text.length() && (text.charAt(end) == ' ' || text.charAt(end) == '\t')) {
            end++;
        }
        return text.substring(start, end);
    }

    /** One level of indentation: the commonest step from a line that ends in a brace to the next. */
    public String indentStep() {
        Map<String, Integer> steps = new TreeMap<>();
        for (int line = 1; line < lineStarts.length; line++) {
            String outer = indent(lineStarts[line - 1]);
            String inner = indent(lineStarts[line]);
            if (inner.length() > outer.length()
                    && inner.startsWith(outer)
                    && text.substring(lineStarts[line - 1], lineStarts[line])
                            .strip()
                            .endsWith("{")) {
                steps.merge(inner.substring(outer.length()), 1, Integer::sum);
            }
        }
        return steps.entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElse("    ");
    }

    /** Gives text the line ends of the line that holds the offset, or else of the line before it. */
    String withLineEnds(String inserted, int offset) {
        Matcher end = LINE_END.matcher(text);
        String mark = end.find(offset) || end.find(0) ? end.group() : "\n";
        return LINE_END.matcher(inserted).replaceAll(mark);
    }

    @Override
    public String toString() {
        return path.toString();
    }
}
