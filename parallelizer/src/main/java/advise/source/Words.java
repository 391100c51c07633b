package advise.source;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A file's tokens and directives as they are written, before any preprocessing. */
public final class Words {
    private static final String SPLICE = "\\\\[ \\t]*(?:\\r\\n?|\\n)";
    private static final String COMMENT = "/\\*(?s:.*?)\\*/|//(?:" + SPLICE + "|[^\\r\\n])*+";
    private static final String QUOTED = "\"(?:" + SPLICE + "|\\\\.|[^\"\\\\\\r\\n])*+\"|'(?:\\\\.|[^'\\\\\\r\\n])*+'";
    private static final Pattern TOKEN = Pattern.compile("(" + COMMENT + "|" + SPLICE + ")"
            + "|#(?:" + COMMENT + "|" + QUOTED + "|" + SPLICE + "|[^\\r\\n])*+"
            + "|(?:u8|[uUL])?(?:" + QUOTED + ")"
            + "|\\.?\\d(?:[eEpP][+-]|[\\w.])*+|[\\w$\\x80-\\xff]++"
            + "|->|\\+\\+|--|&&|\\|\\||\\.\\.\\.|(?:<<|>>)=?|[-+*/%&|^<>=!]=|\\S");
    private static final Pattern DIRECTIVE_NAME = Pattern.compile("#(?:\\s|/\\*.*?\\*/)*+(\\w*)");

    /** A token, or a whole directive without its line end. */
    public record Word(String text, int start) {
        public int end() {
            return start + text.length();
        }

        public boolean isDirective() {
            return text.startsWith("#");
        }

        /** Such as {@code ifdef}; empty for a token. */
        public String directive() {
            Matcher name = DIRECTIVE_NAME.matcher(text);
            return name.lookingAt() ? name.group(1) : "";
        }
    }

    private final List<Word> all;
    private final Set<String> names;

    Words(String text, int start) {
        all = TOKEN.matcher(text)
                .results()
                .filter(match -> match.group(1) == null && match.end() > start)
                .map(match -> new Word(
                        text.substring(Math.max(start, match.start()), match.end()), Math.max(start, match.start())))
                .toList();
        names = Pattern.compile("\\w+")
                .matcher(all.stream().map(Word::text).collect(joining(" ")))
                .results()
                .map(MatchResult::group)
                .collect(toSet());
    }

    public List<Word> all() {
        return all;
    }

    /** Those that start in this range of offsets. */
    public List<Word> between(int start, int end) {
        return all.subList(indexFrom(start), indexFrom(end));
    }

    /** Whether the name stands anywhere but in a comment. */
    public boolean mentions(String name) {
        return names.contains(name);
    }

    /** The index of the first word that starts at the offset or later. */
    int indexFrom(int offset) {
        int found = Collections.binarySearch(all, new Word("", offset), Comparator.comparingInt(Word::start));
        return found >= 0 ? found : -found - 1;
    }
}
