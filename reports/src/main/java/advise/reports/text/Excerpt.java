package advise.reports.text;

import advise.findings.Location;
import advise.findings.Survey;
import advise.reports.wording.Words;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One line of source as a compiler shows it, with carets under the words that are meant. */
final class Excerpt {
    private static final String GUTTER = "%8s | ";
    private static final int ROOM = Page.WIDTH - GUTTER.formatted("").length();
    /** Of a line that is too long, so many columns are kept before the first caret. */
    private static final int LEAD = 20;

    private static final String CUT = "...";
    private static final Pattern TOKEN = Pattern.compile("[\\p{L}\\w$]+|.");

    /**
     * Something to point at.
     *
     * @param name what stands at the place, or soon after it: a scalar's place is that of its statement. May be empty.
     * @param read whether to pass over the name where it is assigned
     */
    record Caret(Location place, String name, boolean read, String label) {}

    /** The columns of a caret, from 0. */
    private record Extent(int start, int end, String label) {}

    private Excerpt() {}

    /** The carets are on one line. Without its text, there is nothing to show. */
    static void write(Survey survey, List<Caret> carets, Style style, Page page) {
        Location place = carets.get(0).place();
        survey.source(place.file()).flatMap(source -> source.line(place.line())).ifPresent(line -> {
            String shown = shown(line).stripTrailing();
            List<Extent> extents =
                    carets.stream().map(caret -> extent(line, caret)).toList();
            int first = extents.stream().mapToInt(Extent::start).min().orElseThrow();
            int last = extents.stream().mapToInt(Extent::end).max().orElseThrow();
            if (last - first > ROOM - LEAD - CUT.length() && carets.size() > 1) {
                carets.forEach(caret -> write(survey, List.of(caret), style, page));
                return;
            }
            int indent = Math.min(first, shown.length() - shown.stripLeading().length());
            int left = last - indent <= ROOM - CUT.length()
                    ? indent
                    : Math.max(indent, Math.min(first - LEAD, Page.width(shown) - ROOM + CUT.length()));
            String lead = left > indent ? CUT : "";
            page.line(
                    Style.FAINT.on(GUTTER.formatted(place.line())),
                    Style.PLAIN.on(lead + window(shown, left, ROOM - lead.length())));
            extents.forEach(extent -> underline(extent, extent.start() - left + lead.length(), style, page));
        });
    }

    private static void underline(Extent extent, int column, Style style, Page page) {
        String marks = "^" + "~".repeat(Math.max(0, Math.min(extent.end() - extent.start(), ROOM - column) - 1));
        String after = " ".repeat(column) + marks + " " + extent.label();
        int before = column - extent.label().length() - 1;
        page.line(
                Style.FAINT.on(GUTTER.formatted("")),
                style.on((after.length() <= ROOM || before < 0
                                ? after
                                : " ".repeat(before) + extent.label() + " " + marks)
                        .stripTrailing()));
    }

    private static Extent extent(String line, Caret caret) {
        int characters = line.codePointCount(0, line.length());
        int offset =
                line.offsetByCodePoints(0, Math.max(0, Math.min(caret.place().column() - 1, characters)));
        Matcher name = Pattern.compile(
                        "(?<!\\w)" + Pattern.quote(caret.name()) + "(?!\\w)" + (caret.read() ? "(?!\\s*=[^=])" : ""))
                .matcher(line);
        Matcher token = TOKEN.matcher(line);
        Matcher found = !caret.name().isEmpty() && name.find(offset) ? name : token.find(offset) ? token : null;
        int start = found == null ? offset : found.start();
        int end = found == null ? offset : found.end();
        return new Extent(
                Page.width(shown(line.substring(0, start))), Page.width(shown(line.substring(0, end))), caret.label());
    }

    private static String shown(String text) {
        return Words.visible(text).replace("\t", Page.INDENT);
    }

    /** At most so many columns, from one on. */
    private static String window(String text, int left, int room) {
        boolean fits = Page.width(text) - left <= room;
        int right = left + (fits ? room : room - CUT.length());
        var window = new StringBuilder();
        int column = 0;
        for (int offset = 0; offset < text.length() && column <= right; ) {
            String character = Character.toString(text.codePointAt(offset));
            int next = column + Page.width(character);
            if (column >= left && next <= right) {
                window.append(character);
            }
            column = next;
            offset += character.length();
        }
        return window + (fits ? "" : CUT);
    }
}
