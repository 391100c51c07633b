package advise.model;

import org.jspecify.annotations.Nullable;

/**
 * A file of the user's that went into a unit.
 *
 * @param path absolute and normalized
 * @param text its bytes as ISO-8859-1, or null where only a {@code #line} directive names the file
 */
public record SourceFile(String path, @Nullable String text) {}
