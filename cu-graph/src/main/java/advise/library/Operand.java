package advise.library;

import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * A C expression without side effects over a call's arguments and result, in which pointers have type {@code char *}
 * and integers {@code long}.
 *
 * @param parameters the function's parameter names, by position
 */
public record Operand(String text, List<String> parameters) {
    /** The functions that the runtime gives to operands; the table's header says what each does. */
    public static final Set<String> HELPERS =
            Set.of("len", "nlen", "wlen", "same", "samecase", "min", "pointer", "size");

    private static final String RESULT = "result";

    /** A string literal, which hides the words in it; the size of an argument's target; or a word. */
    private static final Pattern TOKEN = Pattern.compile("\"[^\"]*\"|sizeof_target\\((\\w+)\\)|\\w+");

    /** How the traced program spells the names in an operand. Each answer must be a primary expression. */
    public interface Spelling {
        String argument(int index);

        String result();

        /** The C name of one of {@link #HELPERS}. */
        String helper(String name);

        /** The size, as a {@code long}, of the type that the argument points to in the user's call. */
        String targetSize(int index);
    }

    public Operand {
        parameters = List.copyOf(parameters);
    }

    /** The expression, in parentheses, for the traced program. */
    public String toC(Spelling spelling) {
        return "(" + TOKEN.matcher(text).replaceAll(token -> Matcher.quoteReplacement(spell(token, spelling))) + ")";
    }

    /** The indexes of the arguments that the expression uses, in order of first mention. */
    public IntStream arguments() {
        return TOKEN.matcher(text)
                .results()
                .mapToInt(token -> parameters.indexOf(token.group(1) != null ? token.group(1) : token.group()))
                .filter(index -> index >= 0)
                .distinct();
    }

    /** For an address, the index of the argument to name the access after; empty when only the result leads to it. */
    public OptionalInt root() {
        return arguments().findFirst();
    }

    public boolean usesResult() {
        return TOKEN.matcher(text).results().anyMatch(token -> token.group().equals(RESULT));
    }

    private String spell(MatchResult token, Spelling spelling) {
        String word = token.group();
        if (token.group(1) != null) {
            return spelling.targetSize(parameters.indexOf(token.group(1)));
        }
        if (parameters.contains(word)) {
            return spelling.argument(parameters.indexOf(word));
        }
        if (HELPERS.contains(word)) {
            return spelling.helper(word);
        }
        return word.equals(RESULT) ? spelling.result() : word;
    }
}
