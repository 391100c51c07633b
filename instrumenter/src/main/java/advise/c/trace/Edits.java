package advise.c.trace;

import static java.util.stream.Collectors.joining;

import advise.c.syntax.Token;
import advise.c.syntax.TokenRange;
import advise.c.syntax.Tokens;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Changes to a text, by token. Insertions nest by their ranges; of two on one range, the later is the outer. */
final class Edits {
    private record Wrap(TokenRange range, String prefix, String suffix) {}

    private final Tokens tokens;
    private final TreeMap<Integer, List<Wrap>> starting = new TreeMap<>();
    private final Map<Integer, List<Wrap>> ending = new HashMap<>();
    private final Map<Integer, String> replacements = new HashMap<>();

    Edits(Tokens tokens) {
        this.tokens = tokens;
    }

    void wrap(TokenRange range, String prefix, String suffix) {
        Wrap wrap = new Wrap(range, prefix, suffix);
        starting.computeIfAbsent(range.first(), key -> new ArrayList<>()).add(wrap);
        ending.computeIfAbsent(range.last(), key -> new ArrayList<>()).add(wrap);
    }

    void after(int token, String text) {
        wrap(new TokenRange(token, token), "", text);
    }

    void replace(int token, String text) {
        replacements.put(token, text);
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

    void appendTo(StringBuilder out) {
        String text = tokens.text();
        int copied = 0;
        for (int index = 0; index < tokens.all().size(); index++) {
            Token token = tokens.get(index);
            // A pragma has its line to itself, so what precedes it follows the token before.
            boolean pragma = token.kind() == Token.Kind.PRAGMA;
            out.append(pragma ? prefixes(index) : "").append(text, copied, token.start());
            out.append(pragma ? "" : prefixes(index)).append(spelling(index)).append(suffixes(index));
            copied = token.end();
        }
        out.append(text, copied, text.length());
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
        if (wraps == null) {
            return "";
        }
        return wraps.stream()
                .sorted(Comparator.comparingInt(wrap -> -wrap.range().first()))
                .map(Wrap::suffix)
                .collect(joining("", "", " "));
    }
}
