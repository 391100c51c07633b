package advise.parallel.speculation;

import advise.source.Excerpt;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The user's macros that one copy holds expanded. Another build may define them otherwise, so the program compares as it starts. */
final class Expansions {
    private final Set<String> usersMacros;
    private final Map<String, String> byUse = new LinkedHashMap<>();

    Expansions(Set<String> usersMacros) {
        this.usersMacros = usersMacros;
    }

    /** An assertion holds its line and an annotation is empty, so neither would compare equal. In a copy they can at most give up. */
    void add(Excerpt use, String expansion) {
        if (use.words().stream().anyMatch(word -> usersMacros.contains(word.text()))
                && !use.words().get(0).text().matches("assert|ADVISE_.*")) {
            byUse.put(use.oneLine(), expansion);
        }
    }

    /** Lines for file scope. */
    List<String> checks(String copy) {
        List<String> lines = new ArrayList<>();
        byUse.forEach((use, expansion) -> lines.add("ADVISE_EXPANDED(" + copy + "_macro" + (lines.size() + 1) + ", \""
                + expansion.replaceAll("[\\\\\"?]", "\\\\$0") + "\", " + use + ")"));
        return lines;
    }
}
