package advise.parallel.speculation;

import advise.c.syntax.FunctionDefinition;
import advise.c.syntax.Node;
import advise.c.syntax.Token;
import advise.c.syntax.TokenRange;
import advise.c.syntax.Tokens;
import advise.parallel.Declined;
import advise.source.Code;
import advise.source.Excerpt;
import advise.source.Words;
import java.util.ArrayList;
import java.util.List;

/**
 * A function that code is copied from, with its text divided into stretches.
 *
 * @param stretches in order; together they hold all its tokens but for pragmas
 */
record Original(Code code, FunctionDefinition function, List<Stretch> stretches) {
    /** One token as the user wrote it, or one use of a macro with its arguments and all that it gave. */
    record Stretch(Excerpt text, TokenRange tokens, boolean macro) {}

    static Original of(Code code, FunctionDefinition function) {
        List<Stretch> stretches = new ArrayList<>();
        var original = new Original(code, function, stretches);
        int done = original.word(function.first()).start();
        for (int token = function.first(); token <= function.last(); token++) {
            if (original.tokens().get(token).kind() != Token.Kind.PRAGMA) {
                Stretch stretch = original.stretchAt(token, done);
                stretches.add(stretch);
                done = stretch.text().end();
                token = stretch.tokens().last();
            }
        }
        return original;
    }

    Tokens tokens() {
        return code.syntax().tokens();
    }

    String name() {
        return function.symbol().name();
    }

    Excerpt whole() {
        return stretches
                .get(0)
                .text()
                .through(stretches.get(stretches.size() - 1).text());
    }

    /** Says that something in it cannot run ahead. */
    Declined cannotCopy(Node node, String what) {
        return new Declined("code that runs ahead cannot have " + what + ", as " + name() + " has at line "
                + code.locate(node.first()).line());
    }

    /** A token may claim the place of a macro's argument, so the macro is sought among the words before it. */
    private Stretch stretchAt(int token, int done) {
        Excerpt word = word(token);
        if (word.start() < done) {
            throw cannotCopy(() -> new TokenRange(token, token), "macros whose text is this tangled");
        }
        List<Words.Word> rest = word.file().words().between(done, Integer.MAX_VALUE);
        int first = 0;
        for (int at = 0; rest.get(at).start() < word.start(); at++) {
            first = rest.get(at).isDirective() ? at + 1 : first;
        }
        while (rest.get(first).start() < word.start() && endOfUse(rest, first) <= word.start()) {
            first++;
        }
        if (rest.get(first).start() == word.start() && code.isWritten(token)) {
            return new Stretch(word, new TokenRange(token, token), false);
        }
        var use = new Excerpt(word.file(), rest.get(first).start(), endOfUse(rest, first));
        int last = token;
        while (last < function.last()
                && code.word(last + 1).filter(use::contains).isPresent()) {
            last++;
        }
        return new Stretch(use, new TokenRange(token, last), true);
    }

    private static int endOfUse(List<Words.Word> words, int name) {
        int depth = 0;
        for (int at = name + 1; at < words.size() && words.get(name + 1).text().equals("("); at++) {
            String text = words.get(at).text();
            depth += text.equals("(") ? 1 : text.equals(")") ? -1 : 0;
            if (depth == 0) {
                return words.get(at).end();
            }
        }
        return words.get(name).end();
    }

    private Excerpt word(int token) {
        return code.word(token)
                .filter(word -> code.word(function.first()).orElse(word).file().equals(word.file()))
                .orElseThrow(() -> cannotCopy(() -> new TokenRange(token, token), "text from another file"));
    }
}
