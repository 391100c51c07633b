package advise.c.parse;

import advise.c.syntax.Token;
import advise.model.Refusal;

/** The bounds on a file, which keep memory and recursion finite. They lie far above real code. */
final class Limits {
    static final int TOKENS = 5_000_000;

    /** Each arm of an {@code else if} chain, each operator of a chain and each label of a run counts as a level. */
    static final int NESTING = 20_000;

    private Limits() {}

    static Refusal tooLong(Token at) {
        return refusal(at, "more than " + TOKENS + " tokens after preprocessing; split the file");
    }

    static Refusal tooDeep(Token at) {
        return refusal(at, "code nested or chained more than " + NESTING + " levels deep; split it up");
    }

    private static Refusal refusal(Token at, String problem) {
        return new Refusal(at.file() + ":" + at.line() + ": " + problem);
    }
}
