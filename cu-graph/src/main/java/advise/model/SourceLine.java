package advise.model;

import java.nio.file.Path;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** {@code FILE:LINE} as a user types it. The file may be any tail of its path, so it is found from any directory. */
public record SourceLine(String file, int line) {
    /** A column and a last colon come along when a place is copied from a report. */
    private static final Pattern FORM = Pattern.compile("(.+?):([1-9]\\d{0,8})(?::\\d+)?:?", Pattern.DOTALL);

    public static Optional<SourceLine> parse(String text) {
        Matcher parts = FORM.matcher(text);
        return parts.matches()
                ? Optional.of(new SourceLine(parts.group(1), Integer.parseInt(parts.group(2))))
                : Optional.empty();
    }

    /** Whether the path ends as this file's does. */
    public boolean isIn(String path) {
        return Path.of(path).normalize().endsWith(tail(file));
    }

    /**
     * The one of these files that is meant.
     *
     * @throws Refusal if none is, or several are
     */
    public String fileAmong(Collection<String> files) {
        List<String> fitting =
                files.stream().filter(this::isIn).distinct().sorted().toList();
        String exact = Path.of(file).normalize().toString();
        if (files.contains(exact)) {
            return exact;
        } else if (fitting.size() > 1) {
            throw new Refusal(file + " could be " + String.join(" or ", fitting) + "; give more of its path");
        }
        return fitting.stream()
                .findFirst()
                .or(() -> files.stream()
                        .filter(known -> Path.of(exact).endsWith(tail(known)))
                        .max(Comparator.comparingInt(String::length)))
                .orElseThrow(() -> new Refusal("the profile holds no traced code from " + file));
    }

    private static String tail(String path) {
        return Path.of(path).normalize().toString().replaceFirst("^(\\.\\./)+", "");
    }

    @Override
    public String toString() {
        return file + ":" + line;
    }
}
