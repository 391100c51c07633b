package advise.library;

import java.util.ArrayList;
import java.util.List;

/** Finds separators in C text, passing over those inside parentheses and string literals. */
final class Lists {
    private Lists() {}

    /** The items of {@code text}, stripped; blank text has none. */
    static List<String> split(String text, char separator) {
        List<String> items = new ArrayList<>();
        for (int start = 0; !text.isBlank() && start <= text.length(); ) {
            int end = indexOf(text, separator, start);
            items.add(text.substring(start, end).strip());
            start = end + 1;
        }
        return items;
    }

    /** The index of the first {@code wanted} from {@code start} on that is not nested, or else the text's length. */
    static int indexOf(String text, char wanted, int start) {
        int depth = 0;
        boolean quoted = false;
        for (int i = start; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == '"' || quoted) {
                quoted ^= c == '"';
            } else if (c == wanted && depth == 0) {
                return i;
            } else if (c == '(') {
                depth++;
            } else if (c == ')') {
                depth--;
            }
        }
        return text.length();
    }
}
