package advise.c.syntax;

/** A piece of syntax, which covers a run of tokens. */
public interface Node {
    TokenRange range();

    default int first() {
        return range().first();
    }

    default int last() {
        return range().last();
    }
}
