package advise.c.parse;

import advise.c.syntax.Definitions;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Expands macros as C11 6.10.3 says, to learn which of them each token came through. The compiler's output does not
 * tell. It stays the authority: a result that differs from it is of no use.
 */
final class Expander {
    /** Stands for a token whose spelling does not matter, such as a string from {@code #}. */
    static final String ANY = "\"?\"";

    /** Stands in a trail for the pasting of a token. */
    static final String PASTED = "##";

    private static final Set<String> BUILT_IN =
            Set.of("__LINE__", "__FILE__", "__COUNTER__", "__DATE__", "__TIME__", "__BASE_FILE__", "__FILE_NAME__");

    /** One expansion of one macro. It equals only itself. */
    static final class Use {
        final String macro;
        final boolean applied;

        Use(String macro, boolean applied) {
            this.macro = macro;
            this.applied = applied;
        }
    }

    /** @param trail the expansions that it is part of, outermost first. Their macros no longer apply to it. */
    record Piece(String text, List<Use> trail) {}

    private final Definitions definitions;
    private final Map<String, MacroDefinition> parsed = new HashMap<>();
    private int offset;

    Expander(Definitions definitions) {
        this.definitions = definitions;
    }

    /** With the macros that hold at an offset of the preprocessed text. */
    List<Piece> expand(List<RawSource.Word> words, int at) {
        offset = at;
        List<Piece> pieces = new ArrayList<>();
        words.forEach(word -> pieces.add(new Piece(word.text(), List.of())));
        return expand(pieces);
    }

    private List<Piece> expand(List<Piece> input) {
        Deque<Piece> rest = new ArrayDeque<>(input);
        List<Piece> done = new ArrayList<>();
        while (!rest.isEmpty()) {
            Piece piece = rest.pop();
            MacroDefinition macro = macroOf(piece);
            if (macro == null
                    || (macro.applied()
                            && (rest.isEmpty() || !rest.peek().text().equals("(")))) {
                done.add(BUILT_IN.contains(piece.text()) ? new Piece(ANY, piece.trail()) : piece);
                continue;
            }
            List<Use> trail = joined(piece.trail(), List.of(new Use(piece.text(), macro.applied())));
            List<Piece> body = substitute(macro, macro.applied() ? arguments(macro, rest) : List.of());
            for (int at = body.size() - 1; at >= 0; at--) {
                rest.push(new Piece(
                        body.get(at).text(), joined(trail, body.get(at).trail())));
            }
        }
        return done;
    }

    private @Nullable MacroDefinition macroOf(Piece piece) {
        Optional<String> text = definitions.at(piece.text(), offset);
        return text.isEmpty() || piece.trail().stream().anyMatch(use -> use.macro.equals(piece.text()))
                ? null
                : parsed.computeIfAbsent(text.get(), MacroDefinition::of);
    }

    /** Takes them off the input, with their parentheses. */
    private static List<List<Piece>> arguments(MacroDefinition macro, Deque<Piece> rest) {
        List<List<Piece>> arguments = new ArrayList<>(List.of(new ArrayList<>()));
        rest.pop();
        for (int depth = 0; !rest.isEmpty(); ) {
            Piece piece = rest.pop();
            depth += piece.text().equals("(") ? 1 : piece.text().equals(")") ? -1 : 0;
            if (depth < 0) {
                break;
            } else if (depth == 0
                    && piece.text().equals(",")
                    && !(macro.variadic()
                            && arguments.size() == macro.parameters().size())) {
                arguments.add(new ArrayList<>());
            } else {
                arguments.get(arguments.size() - 1).add(piece);
            }
        }
        while (arguments.size() < macro.parameters().size()) {
            arguments.add(List.of());
        }
        return arguments;
    }

    private List<Piece> substitute(MacroDefinition macro, List<List<Piece>> arguments) {
        List<String> body = macro.body();
        List<Piece> result = new ArrayList<>();
        int operand = 0;
        for (int at = 0; at < body.size(); at++) {
            boolean pastes = body.get(at).equals("##");
            at += pastes ? 1 : 0;
            int parameter = macro.parameters().indexOf(body.get(at));
            List<Piece> pieces = List.of(new Piece(body.get(at), List.of()));
            if (macro.applied() && body.get(at).equals("#")) {
                pieces = List.of(new Piece(ANY, List.of()));
                at++;
            } else if (parameter >= 0) {
                boolean raw =
                        pastes || (at + 1 < body.size() && body.get(at + 1).equals("##"));
                pieces = raw ? arguments.get(parameter) : expand(arguments.get(parameter));
            }
            if (pastes && result.size() > operand) {
                paste(result, pieces);
            } else {
                operand = result.size();
                result.addAll(pieces);
            }
        }
        return result;
    }

    /** In GNU C, {@code , ## __VA_ARGS__} pastes nothing, and drops the comma if no argument follows. */
    private static void paste(List<Piece> result, List<Piece> right) {
        Piece left = result.remove(result.size() - 1);
        if (left.text().equals(",")) {
            result.addAll(right.isEmpty() ? right : List.of(left));
            result.addAll(right);
        } else if (right.isEmpty()) {
            result.add(left);
        } else {
            List<Use> trail = joined(left.trail(), right.get(0).trail());
            boolean fromMacros = trail.stream().anyMatch(use -> !use.applied);
            result.add(new Piece(
                    left.text() + right.get(0).text(), fromMacros ? List.of(new Use(PASTED, false)) : List.of()));
            result.addAll(right.subList(1, right.size()));
        }
    }

    private static List<Use> joined(List<Use> first, List<Use> second) {
        if (second.isEmpty()) {
            return first;
        }
        List<Use> all = new ArrayList<>(first);
        for (Use use : second) {
            if (!first.contains(use)) {
                all.add(use);
            }
        }
        return all;
    }
}
