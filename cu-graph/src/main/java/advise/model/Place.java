package advise.model;

/**
 * A position in the user's source. Lines and columns count from 1, columns in characters.
 *
 * @param file index into {@link Unit#files()}
 */
public record Place(int file, int line, int column) {}
