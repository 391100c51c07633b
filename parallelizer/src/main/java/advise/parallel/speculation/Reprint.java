package advise.parallel.speculation;

import advise.c.syntax.Node;
import advise.c.syntax.Token;
import advise.c.syntax.TokenRange;
import advise.source.Excerpt;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;

/** A copy of a function's text with edits at its tokens. It keeps comments and layout, and each macro that needs no edit inside. */
final class Reprint {
    private final Original original;
    private final BiConsumer<Excerpt, String> expanded;
    private final Map<Integer, String> before = new HashMap<>();
    private final Map<Integer, String> after = new HashMap<>();
    private final Map<Integer, String> replaced = new HashMap<>();

    /** {@code expanded} hears of each use of a macro that gives way to its expansion. */
    Reprint(Original original, BiConsumer<Excerpt, String> expanded) {
        this.original = original;
        this.expanded = expanded;
    }

    /** Of two calls for the same tokens, the first is the outer. */
    void wrap(Node node, String open, String close) {
        before(node.first(), open);
        after(node.last(), close);
    }

    void before(int token, String text) {
        if (!text.isEmpty()) {
            before.merge(token, text, String::concat);
        }
    }

    void after(int token, String text) {
        if (!text.isEmpty()) {
            after.merge(token, text, (outer, inner) -> inner + outer);
        }
    }

    void replace(int token, String text) {
        replaced.put(token, text);
    }

    void drop(int first, int last) {
        IntStream.rangeClosed(first, last).forEach(token -> replace(token, ""));
    }

    boolean isUnchanged() {
        return before.isEmpty() && after.isEmpty() && replaced.isEmpty();
    }

    String text(Node node) {
        var text = new StringBuilder();
        int next = node.first();
        int done = -1;
        for (Original.Stretch stretch : original.stretches()) {
            TokenRange tokens = stretch.tokens();
            if (tokens.last() >= node.first() && tokens.first() <= node.last()) {
                if (tokens.first() < next || tokens.last() > node.last()) {
                    throw original.cannotCopy(node, "a macro that reaches beyond the code to copy");
                }
                String gap = done < 0
                        ? ""
                        : stretch.text()
                                .file()
                                .text()
                                .substring(done, stretch.text().start());
                String printed = print(stretch);
                boolean doubles = printed.isEmpty() && gap.equals(" ");
                append(text.append(doubles ? "" : gap), printed);
                done = stretch.text().end();
                next = tokens.last() + 1;
            }
        }
        return text.toString().strip();
    }

    private String print(Original.Stretch stretch) {
        int first = stretch.tokens().first();
        int last = stretch.tokens().last();
        boolean inside = IntStream.rangeClosed(first, last)
                .anyMatch(token -> replaced.containsKey(token)
                        || (token > first && before.containsKey(token))
                        || (token < last && after.containsKey(token)));
        // Another build may turn on an assertion that is empty here, and it would read past the chunk's table.
        if (!inside && !(stretch.macro() && stretch.text().text().matches("(?s)assert\\b.*"))) {
            return before.getOrDefault(first, "") + stretch.text().text() + after.getOrDefault(last, "");
        }
        if (stretch.macro()) {
            expanded.accept(stretch.text(), original.tokens().spelling(stretch.tokens()));
        }
        var text = new StringBuilder();
        for (int index = first; index <= last; index++) {
            Token token = original.tokens().get(index);
            if (token.kind() != Token.Kind.PRAGMA) {
                text.append(index > first && original.tokens().get(index - 1).end() < token.start() ? " " : "");
                append(
                        text,
                        before.getOrDefault(index, "")
                                + replaced.getOrDefault(index, token.text())
                                + after.getOrDefault(index, ""));
            }
        }
        return text.toString();
    }

    /** Keeps two words apart, as for {@code return*p}. */
    private static void append(StringBuilder text, String more) {
        boolean joins = !text.isEmpty()
                && !more.isEmpty()
                && Character.isJavaIdentifierPart(text.charAt(text.length() - 1))
                && Character.isJavaIdentifierPart(more.charAt(0));
        text.append(joins ? " " : "").append(more);
    }
}
