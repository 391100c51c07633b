package advise.c.syntax;

/**
 * A {@code #pragma} line.
 *
 * @param token the index of its one token
 * @param text what follows the word {@code pragma}, with each run of blanks made one space
 */
public record Pragma(int token, String text) {
    public boolean isOpenMp() {
        return text.startsWith("omp ");
    }
}
