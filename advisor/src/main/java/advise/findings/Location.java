package advise.findings;

import advise.model.Compilation;
import java.util.Comparator;

/**
 * A position in the user's source.
 *
 * @param file as reports show it: relative to the directory in which the program was built, or else absolute
 */
public record Location(String file, int line, int column) implements Comparable<Location> {
    private static final Comparator<Location> ORDER = Comparator.comparing(Location::file)
            .thenComparingInt(Location::line)
            .thenComparingInt(Location::column);

    /** Whether it lies in code for the JVM, where the advice is in Java's terms. */
    public boolean isJava() {
        return Compilation.isJvmFile(file);
    }

    @Override
    public int compareTo(Location other) {
        return ORDER.compare(this, other);
    }
}
