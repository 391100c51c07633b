package advise.model;

import org.jspecify.annotations.Nullable;

/**
 * A file of the user's that went into a unit.
 *
 * @param path absolute and normalized
 * @param text its bytes as ISO-8859-1, or null if it cannot be read, as when a {@code #line} directive makes it up
 */
public record SourceFile(String path, @Nullable String text) {}
