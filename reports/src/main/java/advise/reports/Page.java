package advise.reports;

import java.util.regex.Pattern;

/** Lines for a terminal. Names, paths and arguments come from the user, so control characters are shown as escapes. */
final class Page {
    private static final int WIDTH = 110;
    private static final Pattern INVISIBLE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]");

    private final StringBuilder text = new StringBuilder();

    void line(String line) {
        text.append(INVISIBLE
                .matcher(line)
                .replaceAll(match -> "\\\\u%04x".formatted(match.group().codePointAt(0))));
        text.append('\n');
    }

    /** Starts a section, or an item that stands apart. */
    void heading(String line) {
        if (!text.isEmpty()) {
            line("");
        }
        line(line);
    }

    /** Breaks prose at spaces; the further lines are indented a little more. */
    void paragraph(String indent, String prose) {
        var line = new StringBuilder(indent);
        String separator = "";
        for (String word : prose.split(" ", -1)) {
            if (!separator.isEmpty() && line.length() + word.length() >= WIDTH) {
                line(line.toString());
                line = new StringBuilder(indent + "  ");
                separator = "";
            }
            line.append(separator).append(word);
            separator = " ";
        }
        line(line.toString());
    }

    @Override
    public String toString() {
        return text.toString();
    }
}
