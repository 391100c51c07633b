package advise.reports.wording;

import advise.findings.Location;
import advise.findings.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** How reports spell constants, places, lists and numbers. */
public final class Words {
    private static final int MOST_NAMES = 12;
    private static final int MOST_SPANS = 10;
    private static final Pattern INVISIBLE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}&&[^\\t]]");

    private Words() {}

    /** Control characters, and those that reorder or hide text, as escapes. A tab stays. */
    public static String visible(String text) {
        return INVISIBLE
                .matcher(text)
                .replaceAll(match -> "\\\\u%04x".formatted(match.group().codePointAt(0)));
    }

    /** A constant's name as reports spell it, such as {@code not-run}. */
    public static String of(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public static String place(Location location) {
        return location.file() + ":" + location.line();
    }

    /** A place in the same file as a near one goes by its line alone. */
    public static String place(Location location, Location near) {
        return location.file().equals(near.file()) ? "line " + location.line() : place(location);
    }

    public static String span(Span span, Location near) {
        String lines = span.endLine() == span.start().line()
                ? place(span.start(), near)
                : place(span.start(), near).replaceFirst("^line ", "lines ") + "-" + span.endLine();
        return span.call().isEmpty() ? lines : span.call() + " at " + lines;
    }

    static String spans(List<Span> spans, Location near) {
        return spans.stream()
                .limit(MOST_SPANS)
                .map(span -> span(span, near))
                .collect(Collectors.joining(", ", "", spans.size() > MOST_SPANS ? " and more" : ""));
    }

    /** Ascending lines, as in {@code lines 12-13, 15}. */
    static String lines(List<Integer> lines) {
        List<String> ranges = new ArrayList<>();
        int first = 0;
        for (int i = 0; i < lines.size(); i++) {
            if (i + 1 == lines.size() || lines.get(i + 1) != lines.get(i) + 1) {
                ranges.add(first == i ? lines.get(i).toString() : lines.get(first) + "-" + lines.get(i));
                first = i + 1;
            }
        }
        return (lines.size() == 1 ? "line " : "lines ") + names(ranges);
    }

    public static String names(List<String> names) {
        return names.stream().limit(MOST_NAMES).collect(Collectors.joining(", "))
                + (names.size() > MOST_NAMES ? " and " + (names.size() - MOST_NAMES) + " more" : "");
    }

    /** Nothing if there are no names. */
    static String listed(String label, List<String> names) {
        return names.isEmpty() ? "" : label + names(names);
    }

    public static String count(long number, String noun) {
        return number == 1 ? "1 " + noun : String.format(Locale.ROOT, "%,d %ss", number, noun);
    }

    public static String percent(double share) {
        return share > 0 && share < 0.0005 ? "<0.1%" : String.format(Locale.ROOT, "%.1f%%", 100 * share);
    }

    public static String times(double speedup) {
        return speedup < 0.005 ? "<0.01x" : String.format(Locale.ROOT, "%.2fx", speedup);
    }
}
