package advise.c.parse;

/** Abandons the function or file-scope declaration being read; the rest of the file goes on. */
final class NotUnderstood extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int token;

    NotUnderstood(int token, String problem) {
        super(problem);
        this.token = token;
    }

    int token() {
        return token;
    }
}
