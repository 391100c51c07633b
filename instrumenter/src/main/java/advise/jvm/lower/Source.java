package advise.jvm.lower;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import advise.model.Place;
import advise.model.SourceFile;
import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The source of a class, as far as it is known: bytecode has lines at best, and the text may be missing. */
public final class Source {
    private static final Pattern TESTS_FIRST = Pattern.compile("\\b(for|while)\\s*\\(");
    private static final Pattern ENDLESS =
            Pattern.compile("\\bdo\\s*(\\{|$)|\\bwhile\\s*\\(\\s*true|\\bfor\\s*\\([^;]*;\\s*;");
    private static final int LONGEST_HEAD = 8;

    private final SourceFile file;
    private final String directory;
    private final List<String> lines;

    /** Reports name the file from the directory. */
    public Source(SourceFile file, String directory) {
        this.file = file;
        this.directory = directory;
        lines = Objects.toString(file.text(), "").lines().toList();
    }

    SourceFile file() {
        return file;
    }

    String directory() {
        return directory;
    }

    private String text(int line) {
        return line >= 1 && line <= lines.size() ? lines.get(line - 1) : "";
    }

    Place start(int line) {
        return new Place(
                0, line, text(line).length() - text(line).stripLeading().length() + 1);
    }

    Place end(int line) {
        String text = new String(text(line).getBytes(ISO_8859_1), UTF_8).stripTrailing();
        return new Place(0, line, Math.max(1, text.codePointCount(0, text.length())));
    }

    /** The line of a loop's keyword, if the text shows it at or shortly before the loop's first code. */
    OptionalInt keyword(int line, boolean testsFirst) {
        return nearest(line, testsFirst ? TESTS_FIRST : ENDLESS);
    }

    /** The same for the name of a method, as its first code comes later. */
    int declaration(int line, String name) {
        return nearest(line, Pattern.compile("[\\w>\\]]\\s+" + Pattern.quote(name) + "\\s*\\([^;]*(\\{|$)"))
                .orElse(line);
    }

    private OptionalInt nearest(int line, Pattern pattern) {
        return lines.isEmpty()
                ? OptionalInt.empty()
                : IntStream.iterate(line, above -> above > Math.max(0, line - LONGEST_HEAD), above -> above - 1)
                        .filter(above -> !text(above).strip().matches("(//|/?\\*).*"))
                        .filter(above -> pattern.matcher(
                                        text(above).replaceFirst("//.*", "").strip())
                                .find())
                        .findFirst();
    }
}
