package advise.c.parse;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A macro, as tokens.
 *
 * @param applied whether it takes arguments
 * @param variadic whether its last parameter takes all that are left
 */
record MacroDefinition(boolean applied, List<String> parameters, boolean variadic, List<String> body) {
    private static final Pattern TOKEN =
            Pattern.compile("(?:u8|[LuU])?(?:\"(?:[^\"\\\\]++|\\\\.)*+\"|'(?:[^'\\\\]++|\\\\.)*+')"
                    + "|\\.?\\d(?:[eEpP][-+]|'?\\w|\\.)*+|[\\w$\\x80-\\xff]+"
                    + "|\\.\\.\\.|<<=?|>>=?|->|\\+\\+|--|&&|\\|\\||##|[-+*/%&|^<>=!]=|\\S");

    /** Takes what follows the name in a {@code #define}. */
    static MacroDefinition of(String text) {
        if (!text.startsWith("(")) {
            return new MacroDefinition(false, List.of(), false, tokens(text));
        }
        int close = text.indexOf(')');
        List<String> head = tokens(text.substring(1, Math.max(1, close)));
        List<String> parameters = new ArrayList<>(head);
        parameters.removeAll(List.of(",", "..."));
        boolean variadic = head.contains("...");
        if (variadic && (head.size() == 1 || head.get(head.size() - 2).equals(","))) {
            parameters.add("__VA_ARGS__");
        }
        return new MacroDefinition(true, parameters, variadic, tokens(text.substring(close + 1)));
    }

    private static List<String> tokens(String text) {
        List<String> tokens = new ArrayList<>();
        for (Matcher token = TOKEN.matcher(text); token.find(); ) {
            tokens.add(token.group());
        }
        return tokens;
    }
}
