package advise.c.syntax;

/** The tokens from index {@code first} to index {@code last}, both included. */
public record TokenRange(int first, int last) {
    public boolean contains(int token) {
        return first <= token && token <= last;
    }

    public TokenRange through(TokenRange later) {
        return new TokenRange(first, later.last);
    }
}
