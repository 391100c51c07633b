package advise.c.syntax;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The preprocessed text and all its tokens. Attributes, pragmas and {@code __extension__} have tokens but no place in
 * the tree; they are found here by position.
 *
 * @param text the preprocessed text, one char for each byte
 * @param attributes every attribute, in order
 * @param pragmas every pragma, in order
 * @param userHeaders the included files that are not the system's, also those that hold only macros
 */
public record Tokens(
        String text,
        List<Token> all,
        List<Attribute> attributes,
        List<Pragma> pragmas,
        List<String> userHeaders,
        Definitions definitions) {
    private static final Pattern UNIVERSAL_NAME = Pattern.compile("\\\\U000(\\p{XDigit}{5})");

    /** Preprocessed text as a person reads it. Letters outside ASCII are UTF-8 bytes from clang and escapes from gcc. */
    public static String readable(String spelling) {
        String decoded = new String(spelling.getBytes(StandardCharsets.ISO_8859_1), StandardCharsets.UTF_8);
        return UNIVERSAL_NAME
                .matcher(decoded)
                .replaceAll(name -> Matcher.quoteReplacement(Character.toString(Integer.parseInt(name.group(1), 16))));
    }

    public Token get(int index) {
        return all.get(index);
    }

    /** The tokens of a range on one line, with a space between them and without pragmas. */
    public String spelling(TokenRange range) {
        return all.subList(range.first(), range.last() + 1).stream()
                .filter(token -> token.kind() != Token.Kind.PRAGMA)
                .map(Token::text)
                .collect(Collectors.joining(" "));
    }

    public List<Attribute> attributesIn(TokenRange range) {
        return within(attributes, Attribute::first, range);
    }

    public List<Pragma> pragmasIn(TokenRange range) {
        return within(pragmas, Pragma::token, range);
    }

    /** The pragmas directly in front of a statement or a declaration. */
    public List<Pragma> pragmasBefore(Node node) {
        int first = node.first();
        while (first > 0 && get(first - 1).kind() == Token.Kind.PRAGMA) {
            first--;
        }
        return pragmasIn(new TokenRange(first, node.first() - 1));
    }

    private static <T> List<T> within(List<T> sorted, ToIntFunction<T> position, TokenRange range) {
        int from = countBefore(sorted, position, range.first());
        return sorted.subList(from, Math.max(from, countBefore(sorted, position, range.last() + 1)));
    }

    private static <T> int countBefore(List<T> sorted, ToIntFunction<T> position, int token) {
        int low = 0;
        int high = sorted.size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (position.applyAsInt(sorted.get(middle)) < token) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
