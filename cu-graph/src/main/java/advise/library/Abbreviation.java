package advise.library;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A {@code define} line of the table: a function-like macro that rows may use. */
record Abbreviation(String name, List<String> parameters, String body) {
    private static final Pattern WORD = Pattern.compile("\"[^\"]*\"|\\w+");

    /** Parses {@code name(a, b): body}. */
    static Abbreviation parse(String line) {
        int open = line.indexOf('(');
        int close = line.indexOf("):");
        return new Abbreviation(
                line.substring(0, open),
                Lists.split(line.substring(open + 1, close), ','),
                line.substring(close + 2).strip());
    }

    String expandIn(String text) {
        if (!text.contains(name)) {
            return text;
        }
        Matcher use = Pattern.compile("\\b" + name + "\\(").matcher(text);
        if (!use.find()) {
            return text;
        }
        int close = Lists.indexOf(text, ')', use.end());
        List<String> arguments = Lists.split(text.substring(use.end(), close), ',');
        return text.substring(0, use.start()) + expandIn(instance(arguments) + text.substring(close + 1));
    }

    private String instance(List<String> arguments) {
        String replaced = WORD.matcher(body).replaceAll(word -> {
            int index = parameters.indexOf(word.group());
            return Matcher.quoteReplacement(index < 0 ? word.group() : "(" + arguments.get(index) + ")");
        });
        return "(" + replaced + ")";
    }
}
