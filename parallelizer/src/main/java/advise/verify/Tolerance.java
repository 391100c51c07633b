package advise.verify;

import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * When two lines count as the same. Integers are counts and checksums, so they never get a tolerance.
 *
 * @param relative by which part of the larger two numbers may differ
 * @param absolute by how much they may differ in any case
 * @param ignored a line in which one of these is found is not compared
 */
public record Tolerance(double relative, double absolute, List<Pattern> ignored) {
    /** With the blanks before it, since a column's padding changes with the sign. */
    private static final Pattern NUMBER =
            Pattern.compile("(?<! ) *+([-+]?(?:\\d++\\.?\\d*+|\\.\\d++)(?:[eE][-+]?\\d++)?)");

    boolean ignores(String line) {
        return ignored.stream().anyMatch(pattern -> pattern.matcher(line).find());
    }

    boolean accepts(String expected, String found) {
        if (expected.equals(found) || relative + absolute == 0) {
            return expected.equals(found);
        }
        List<String> ones = numbers(expected);
        List<String> others = numbers(found);
        boolean same = ones.size() == others.size() && words(expected).equals(words(found));
        for (int i = 0; same && i < ones.size(); i++) {
            same = isClose(ones.get(i), others.get(i));
        }
        return same;
    }

    private boolean isClose(String one, String other) {
        if (one.equals(other) || !(one + other).matches(".*[.eE].*")) {
            return one.equals(other);
        }
        double first = Double.parseDouble(one);
        double second = Double.parseDouble(other);
        double allowed = Math.max(absolute, relative * Math.max(Math.abs(first), Math.abs(second)));
        return Double.isFinite(allowed) && Math.abs(first - second) <= allowed;
    }

    private static List<String> numbers(String line) {
        return NUMBER.matcher(line)
                .results()
                .map((MatchResult number) -> number.group(1))
                .toList();
    }

    private static List<String> words(String line) {
        return List.of(NUMBER.split(line, -1));
    }
}
