package advise.c.syntax;

import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The {@code #define} and {@code #undef} lines that the preprocessor has left in its output under {@code -dD}. */
public final class Definitions {
    private static final String DEFINE = "#define ";
    private static final String UNDEF = "#undef ";
    private static final Pattern RAW_STRING =
            Pattern.compile("(?s)(?<=\\W|[uUL8])R\"([^\\s()\\\\\"]{0,16})\\(.*?\\)\\1\"");

    /** @param text what follows the name; null for an {@code #undef} */
    private record Change(
            int offset, @Nullable String text, @Nullable Change before) {}

    private final Map<String, Change> last = new HashMap<>();
    private final String rest;

    public Definitions(String preprocessed) {
        var kept = new StringBuilder(preprocessed.length());
        int copied = 0;
        BitSet raw = rawStrings(preprocessed);
        for (int start = preprocessed.indexOf("\n#") + 1; start > 0; start = preprocessed.indexOf("\n#", start) + 1) {
            boolean defines = preprocessed.startsWith(DEFINE, start);
            if ((defines || preprocessed.startsWith(UNDEF, start)) && !raw.get(start)) {
                int end = preprocessed.indexOf('\n', start);
                kept.append(preprocessed, copied, start);
                copied = end < 0 ? preprocessed.length() : end;
                add(
                        preprocessed.substring(start + (defines ? DEFINE : UNDEF).length(), copied),
                        defines,
                        kept.length());
            }
        }
        rest = kept.append(preprocessed, copied, preprocessed.length()).toString();
    }

    /** A raw string of GNU C may hold lines that look like directives. */
    private static BitSet rawStrings(String text) {
        var inside = new BitSet();
        Matcher string = RAW_STRING.matcher(text).useTransparentBounds(true);
        for (int at = text.indexOf("R\""); at >= 0; at = text.indexOf("R\"", at + 1)) {
            if (string.region(at, text.length()).lookingAt()) {
                inside.set(at, string.end());
            }
        }
        return inside;
    }

    private void add(String line, boolean defines, int offset) {
        int end = 0;
        while (end < line.length() && line.charAt(end) != '(' && line.charAt(end) > ' ') {
            end++;
        }
        String name = line.substring(0, end);
        last.put(name, new Change(offset, defines ? line.substring(end) : null, last.get(name)));
    }

    /** The text with those lines emptied. A compiler that saw them would expand the macros a second time. */
    public String rest() {
        return rest;
    }

    /** What follows a macro's name in the definition that holds at an offset of {@link #rest}. */
    public Optional<String> at(String name, int offset) {
        Change change = last.get(name);
        while (change != null && change.offset() > offset) {
            change = change.before();
        }
        return Optional.ofNullable(change == null ? null : change.text());
    }
}
