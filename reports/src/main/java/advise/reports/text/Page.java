package advise.reports.text;

import advise.findings.Location;
import advise.reports.wording.Remark;
import advise.reports.wording.Words;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Lines for a terminal. Names, paths and source come from the user, so control characters are shown as escapes. */
final class Page {
    static final int WIDTH = 80;
    static final String INDENT = "    ";

    /** A word with the spaces before it. Short code in backticks is one word, and so is a short aside. */
    private static final Pattern WORD = Pattern.compile("( *)((?:`[^`]{1,66}`|\\([^()]{1,24}\\))[^ ]*|[^ ]+)");

    private static final Pattern WIDE = Pattern.compile(
            "[\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}\\p{IsHangul}\\x{3000}-\\x{303f}\\x{ff01}-\\x{ff60}\\x{1f300}-\\x{1faff}]");
    private static final Pattern COMBINING = Pattern.compile("\\p{Mn}");

    private final StringBuilder text = new StringBuilder();
    private final boolean colour;

    Page(boolean colour) {
        this.colour = colour;
    }

    /** The columns that visible text takes. */
    static int width(String text) {
        return text.codePointCount(0, text.length())
                + (int) (WIDE.matcher(text).results().count()
                        - COMBINING.matcher(text).results().count());
    }

    /** A line that is not broken. */
    void line(Style.Text... parts) {
        for (Style.Text part : parts) {
            append(part.style(), visible(part.text()));
        }
        text.append('\n');
    }

    void line(String line) {
        line(Style.PLAIN.on(line));
    }

    void gap() {
        if (!text.isEmpty()) {
            text.append('\n');
        }
    }

    void heading(String line) {
        gap();
        wrap("", "  ", Style.STRONG.on(line));
    }

    /** Starts a finding as a compiler would, so that editors know the place. The title's first word is its verdict. */
    void finding(Location place, Style style, String title) {
        int verdictEnd = title.indexOf(' ');
        gap();
        wrap(
                "",
                INDENT + "  ",
                Style.STRONG.on(Words.place(place) + ":"),
                style.on(" " + title.substring(0, verdictEnd)),
                Style.PLAIN.on(title.substring(verdictEnd)));
    }

    void paragraph(String prose) {
        wrap(INDENT, INDENT + "  ", Style.PLAIN.on(prose));
    }

    void remark(Remark remark) {
        switch (remark.kind()) {
            case CODE -> wrap(INDENT, INDENT + INDENT, " \\", Style.CODE.on(remark.text()));
            case EDIT, NOTE -> wrap(INDENT, INDENT + "  ", Style.WARNING.on(remark.text()));
            default -> paragraph(remark.text());
        }
    }

    /** Breaks at spaces. A word that fits on no line, such as a long path, stays whole so that it can be clicked. */
    void wrap(String indent, String laterIndent, Style.Text... parts) {
        wrap(indent, laterIndent, "", parts);
    }

    private void wrap(String indent, String laterIndent, String continuation, Style.Text... parts) {
        text.append(indent);
        int column = indent.length();
        for (Style.Text part : parts) {
            var pending = new StringBuilder();
            for (Matcher word = WORD.matcher(visible(part.text())); word.find(); ) {
                boolean breaks = !word.group(1).isEmpty()
                        && column > laterIndent.length()
                        && column + width(word.group()) + continuation.length() > WIDTH;
                if (breaks) {
                    append(part.style(), pending + continuation);
                    text.append('\n').append(laterIndent);
                    pending.setLength(0);
                    column = laterIndent.length();
                }
                pending.append(word.group(breaks ? 2 : 0));
                column += width(word.group(breaks ? 2 : 0));
            }
            append(part.style(), pending.toString());
        }
        text.append('\n');
    }

    /** Says how many items a list left out, if any. */
    void more(String indent, int count) {
        if (count > 0) {
            line(Style.FAINT.on(indent + "and " + count + " more; --format json lists all"));
        }
    }

    private static String visible(String text) {
        return Words.visible(text).replace("\t", "\\t");
    }

    private void append(Style style, String visible) {
        text.append(colour ? style.paint(visible) : visible);
    }

    @Override
    public String toString() {
        return text.toString();
    }
}
