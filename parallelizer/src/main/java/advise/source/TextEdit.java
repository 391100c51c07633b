package advise.source;

/**
 * Replaces the bytes from {@code start} up to {@code end}. Insertions at one offset keep their order, and come before a
 * replacement that starts there.
 *
 * @param text one char for each byte; its line ends become the file's
 * @param once whether several changes may ask for this edit, and then get it once
 */
public record TextEdit(SourceText file, int start, int end, String text, boolean once) {
    public static TextEdit insert(SourceText file, int offset, String text) {
        return new TextEdit(file, offset, offset, text, false);
    }

    public TextEdit onlyOnce() {
        return new TextEdit(file, start, end, text, true);
    }

    /** Whether the two cannot both be made. */
    public boolean collides(TextEdit other) {
        return file.equals(other.file) && start < other.end && other.start < end && !(once && equals(other));
    }
}
