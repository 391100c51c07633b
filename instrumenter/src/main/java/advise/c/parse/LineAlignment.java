package advise.c.parse;

import advise.c.parse.RawSource.Word;
import advise.c.syntax.Token;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Aligns the tokens of a written line with those of its preprocessed form, without knowing the macros.
 *
 * <p>A written token either appears unchanged, or is a macro's name that, with the arguments after it, became some run
 * of tokens. Dynamic programming finds the likeliest reading. An expansion is likelier when its brackets balance, when
 * it holds its arguments, and when the macro's name is gone from the line. Tokens may also be left over on either side.
 */
final class LineAlignment {
    /** Past this size of table, only the unchanged start of a line is aligned. */
    private static final long MOST_CELLS = 4_000_000;

    /** Fewer equal tokens in a row may be chance. */
    private static final int SHORTEST_RUN = 3;

    private static final int UNCHANGED = 20;
    private static final int ARGUMENT_FOUND = 1;
    private static final int ODD_EXPANSION = -10;
    private static final int UNBALANCED = -30;
    private static final int LEFT_OVER = -50;
    private static final int NAME_SURVIVES = -100;

    /** The best reading of what follows a position in both lines, and the position after its first step. */
    private record Step(int score, int nextWritten, int nextExpanded) {
        Step orBetter(int otherScore, int written, int expanded) {
            return otherScore > score ? new Step(otherScore, written, expanded) : this;
        }
    }

    private final List<Word> written;
    private final List<String> expanded;
    private final Set<String> surviving;
    private final int[] depths;
    private final Step[][] best;

    private LineAlignment(List<Word> written, List<String> expanded) {
        this.written = written;
        this.expanded = expanded;
        surviving = new HashSet<>(expanded);
        depths = new int[expanded.size() + 1];
        depths[0] = expanded.size();
        for (int index = 0; index < expanded.size(); index++) {
            depths[index + 1] = depths[index] + nesting(expanded.get(index));
        }
        best = new Step[written.size() + 1][expanded.size() + 1];
    }

    /** The word that each preprocessed token stands at, or null where it cannot be told. */
    static Word[] origins(List<Word> written, List<Token> tokens) {
        List<String> expanded = tokens.stream().map(Token::text).toList();
        Word[] origins = new Word[expanded.size()];
        int same = 0;
        while (same < Math.min(written.size(), expanded.size())
                && written.get(same).text().equals(expanded.get(same))) {
            origins[same] = written.get(same);
            same++;
        }
        if ((long) (written.size() - same) * (expanded.size() - same) <= MOST_CELLS) {
            new LineAlignment(written.subList(same, written.size()), expanded.subList(same, expanded.size()))
                    .fill(origins, same);
        }
        return origins;
    }

    private void fill(Word[] origins, int offset) {
        for (int word = written.size(); word >= 0; word--) {
            solveRow(word);
        }
        int word = 0;
        int token = 0;
        while (word < written.size() && token < expanded.size()) {
            Step step = best[word][token];
            if (step.nextWritten() > word) {
                Arrays.fill(origins, offset + token, offset + step.nextExpanded(), written.get(word));
                placeStatements(
                        written.subList(word + 1, step.nextWritten()),
                        expanded.subList(token, step.nextExpanded()),
                        Arrays.asList(origins).subList(offset + token, offset + step.nextExpanded()));
            }
            word = step.nextWritten();
            token = step.nextExpanded();
        }
    }

    /** Statements that are passed to a macro keep their places, as far as runs of their words survive in it. */
    private static void placeStatements(List<Word> arguments, List<String> expansion, List<Word> origins) {
        if (arguments.stream().noneMatch(word -> word.text().equals(";"))) {
            return;
        }
        int[] claimed = new int[expansion.size()];
        int[] runs = new int[expansion.size() + 1];
        for (int word = arguments.size() - 1; word >= 0; word--) {
            for (int token = 0; token < expansion.size(); token++) {
                runs[token] = arguments.get(word).text().equals(expansion.get(token)) ? runs[token + 1] + 1 : 0;
                boolean starts = word == 0
                        || token == 0
                        || !arguments.get(word - 1).text().equals(expansion.get(token - 1));
                for (int step = 0; starts && runs[token] >= SHORTEST_RUN && step < runs[token]; step++) {
                    if (claimed[token + step] <= runs[token]) {
                        claimed[token + step] = runs[token];
                        origins.set(token + step, arguments.get(word + step));
                    }
                }
            }
        }
    }

    private void solveRow(int word) {
        boolean more = word < written.size();
        Expansions expansions = more && written.get(word).isName() ? new Expansions(word) : null;
        for (int token = expanded.size(); token >= 0; token--) {
            Step step = new Step(more || token < expanded.size() ? Integer.MIN_VALUE : 0, word, token);
            if (more && token < expanded.size() && written.get(word).text().equals(expanded.get(token))) {
                step = step.orBetter(UNCHANGED + best[word + 1][token + 1].score(), word + 1, token + 1);
            }
            if (expansions != null) {
                step = expansions.improve(step, token);
            }
            if (more) {
                step = step.orBetter(LEFT_OVER + best[word + 1][token].score(), word + 1, token);
            }
            if (token < expanded.size()) {
                step = step.orBetter(LEFT_OVER + best[word][token + 1].score(), word, token + 1);
            }
            best[word][token] = step;
        }
    }

    private static int nesting(String token) {
        return switch (token) {
            case "(", "[", "{" -> 1;
            case ")", "]", "}" -> -1;
            default -> 0;
        };
    }

    /** The readings of one name as a macro. Asked from right to left, it remembers the best end at each depth. */
    private final class Expansions {
        private final int afterUse;
        private final int cost;
        private final int[] argumentsBefore = new int[expanded.size() + 1];
        private final int[] balancedEnds = new int[2 * expanded.size() + 2];
        private int anyEnd = expanded.size();

        Expansions(int word) {
            afterUse = endOfArguments(word + 1);
            cost = surviving.contains(written.get(word).text()) ? NAME_SURVIVES : 0;
            Set<String> arguments = written.subList(word + 1, afterUse).stream()
                    .filter(Word::isName)
                    .map(Word::text)
                    .collect(Collectors.toSet());
            for (int token = 0; token < expanded.size(); token++) {
                argumentsBefore[token + 1] =
                        argumentsBefore[token] + (arguments.contains(expanded.get(token)) ? ARGUMENT_FOUND : 0);
            }
        }

        private int endOfArguments(int start) {
            if (start == written.size() || !written.get(start).text().equals("(")) {
                return start;
            }
            int end = start + 1;
            for (int depth = 1; depth > 0 && end < written.size(); end++) {
                depth += nesting(written.get(end).text());
            }
            return end;
        }

        Step improve(Step step, int start) {
            int depth = depths[start];
            int balanced = balancedEnds[depth];
            int base = cost - argumentsBefore[start];
            Step better = balanced == 0 ? step : step.orBetter(base + worth(balanced), afterUse, balanced);
            better = better.orBetter(base + ODD_EXPANSION + worth(start), afterUse, start)
                    .orBetter(base + UNBALANCED + worth(anyEnd), afterUse, anyEnd);
            balancedEnds[depth] = balanced == 0 || worth(start) >= worth(balanced) ? start : balanced;
            balancedEnds[depth + 1] = 0;
            anyEnd = worth(start) >= worth(anyEnd) ? start : anyEnd;
            return better;
        }

        /** An expansion seldom stops between a keyword or a function's name and its parenthesis. */
        private int worth(int end) {
            boolean splitsCall = end > 0
                    && end < expanded.size()
                    && expanded.get(end).equals("(")
                    && Character.isJavaIdentifierStart(expanded.get(end - 1).charAt(0));
            return argumentsBefore[end] + best[afterUse][end].score() + (splitsCall ? ODD_EXPANSION : 0);
        }
    }
}
