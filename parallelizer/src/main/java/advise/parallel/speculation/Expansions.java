package advise.parallel.speculation;

import advise.source.Excerpt;
import advise.source.Project;
import advise.source.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The user's macros that one copy holds expanded. Another build may define them otherwise, so the program compares as it starts. */
final class Expansions {
    private static final Pattern DEFINITION = Pattern.compile("(?:#\\s*define\\s+|-D\\s*)(\\w+)");

    private final Set<String> usersMacros;
    private final Map<String, String> byUse = new LinkedHashMap<>();

    Expansions(Set<String> usersMacros) {
        this.usersMacros = usersMacros;
    }

    static Set<String> usersMacros(Project project) {
        Stream<String> directives = project.files().stream()
                .flatMap(file -> file.words().all().stream())
                .filter(Words.Word::isDirective)
                .map(Words.Word::text);
        Stream<String> options = project.program().units().stream()
                .map(unit -> String.join(" ", unit.compilation().arguments()));
        return Stream.concat(directives, options)
                .map(DEFINITION::matcher)
                .flatMap(Matcher::results)
                .map(match -> match.group(1))
                .collect(Collectors.toSet());
    }

    /** An assertion holds its line, so it would never compare equal; and all that it can do in a copy is to give up. */
    void add(Excerpt use, String expansion) {
        if (use.words().stream().anyMatch(word -> usersMacros.contains(word.text()))
                && !use.words().get(0).text().equals("assert")) {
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
