package advise.c.trace;

import static java.util.stream.Collectors.joining;

import advise.c.syntax.Token;
import advise.c.syntax.TokenRange;
import advise.c.syntax.Tokens;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Changes to a text, by token. Insertions nest by their ranges; of two on one range, the later is the outer. */
final class Edits {
    private record Wrap(TokenRange range, String prefix, String suffix) {}

    private final Tokens tokens;
    private final TreeMap<Integer, List<Wrap>> starting = new TreeMap<>();
    private final Map<Integer, List<Wrap>> ending = new HashMap<>();
    private final Map<Integer, String> replacements = new HashMap<>();
    /** The tokens that any of these maps has ever named. */
    private final BitSet edited = new BitSet();

    Edits(Tokens tokens) {
        this.tokens = tokens;
    }

    void wrap(TokenRange range, String prefix, String suffix) {
        Wrap wrap = new Wrap(range, prefix, suffix);
        starting.computeIfAbsent(range.first(), key -> new ArrayList<>()).add(wrap);
        ending.computeIfAbsent(range.last(), key -> new ArrayList<>()).add(wrap);
        edited.set(range.first());
        edited.set(range.last());
    }

    void after(int token, String text) {
        wrap(new TokenRange(token, token), "", text);
    }

    void replace(int token, String text) {
        replacements.put(token, text);
        edited.set(token);
    }

    void remove(TokenRange range) {
        IntStream.rangeClosed(range.first(), range.last()).forEach(token -> replace(token, " "));
    }

    /** Whether anything has been inserted within the range. */
    boolean touches(TokenRange range) {
        return !starting.subMap(range.first(), range.last() + 1).isEmpty();
    }

    /** The original tokens of a range, on one line. */
    String original(TokenRange range) {
        return tokens.spelling(range);
    }

    /** Returns the edited tokens of a range on one line, and leaves the range itself as it was. */
    String extract(TokenRange range) {
        StringBuilder out = new StringBuilder();
        for (int token = range.first(); token <= range.last(); token++) {
            out.append(prefixes(token))
                    .append(spelling(token))
                    .append(suffixes(token))
                    .append(' ');
            starting.remove(token);
            ending.remove(token);
        }
        return out.toString();
    }

    Tokens tokens() {
        return tokens;
    }

    /** The edited text of a range with its line ends, without the insertions that reach beyond it. */
    String text(TokenRange range) {
        Edits inner = new Edits(tokens);
        for (int token = range.first(); token <= range.last(); token++) {
            inner.replace(token, spelling(token));
            inner.starting.put(token, within(range, starting.get(token)));
            inner.ending.put(token, within(range, ending.get(token)));
        }
        StringBuilder out = new StringBuilder();
        inner.append(out, range, tokens.get(range.first()).start());
        return out.toString();
    }

    private static List<Wrap> within(TokenRange range, @Nullable List<Wrap> wraps) {
        return wraps == null
                ? List.of()
                : wraps.stream()
                        .filter(wrap -> range.contains(wrap.range().first())
                                && range.contains(wrap.range().last()))
                        .toList();
    }

    /** Puts any number of lines in place of a range and of all edits within it. */
    void overwrite(TokenRange range, String text) {
        for (int token = range.first(); token <= range.last(); token++) {
            starting.remove(token);
            ending.remove(token);
            replace(token, token == range.first() ? text + backTo(token) : "");
        }
    }

    /** A marker that makes the next line count as the token's. */
    String backTo(int token) {
        return "\n# " + tokens.get(token).line() + "\n";
    }

    void appendTo(StringBuilder out) {
        int copied = append(out, new TokenRange(0, tokens.all().size() - 1), 0);
        out.append(tokens.text().substring(copied));
    }

    /** Takes and returns how far the original text is copied. */
    private int append(StringBuilder out, TokenRange range, int from) {
        String text = tokens.text();
        int copied = from;
        for (int index = edited.nextSetBit(range.first());
                range.contains(index);
                index = edited.nextSetBit(index + 1)) {
            Token token = tokens.get(index);
            // A pragma has its line to itself, so what precedes it follows the token before.
            boolean pragma = token.kind() == Token.Kind.PRAGMA;
            int cut = !pragma
                    ? token.start()
                    : index > range.first() ? tokens.get(index - 1).end() : copied;
            out.append(text.substring(copied, cut)).append(prefixes(index)).append(text, cut, token.start());
            out.append(spelling(index)).append(suffixes(index));
            copied = token.end();
        }
        return copied;
    }

    private String spelling(int token) {
        return replacements.getOrDefault(token, tokens.get(token).text());
    }

    private String prefixes(int token) {
        List<Wrap> wraps = starting.get(token);
        if (wraps == null) {
            return "";
        }
        return wraps.stream()
                .sorted(Comparator.comparingInt(wrap -> wrap.range().last()))
                .map(Wrap::prefix)
                .reduce("", (inner, outer) -> outer.isEmpty() ? inner : " " + outer + inner);
    }

    private String suffixes(int token) {
        List<Wrap> wraps = ending.get(token);
        if (wraps == null || wraps.isEmpty()) {
            return "";
        }
        return wraps.stream()
                .sorted(Comparator.comparingInt(wrap -> -wrap.range().first()))
                .map(Wrap::suffix)
                .collect(joining("", "", " "));
    }
}
