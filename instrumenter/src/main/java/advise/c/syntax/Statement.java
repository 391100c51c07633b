package advise.c.syntax;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * A statement or another item of a block. Its range starts with the attributes and {@code __extension__} in front of
 * it, and leaves out the pragmas in front of those. Components of type {@code int} are token indices.
 */
public sealed interface Statement extends Node {
    /**
     * A block with its braces.
     *
     * @param opening the token after which items may be inserted: the brace, or the end of the {@code __label__}
     *     declarations, which have to come first and are not items
     */
    record Compound(TokenRange range, int opening, List<Statement> items) implements Statement {}

    /**
     * A declaration with its semicolon. One that declares only a tag, and {@code _Static_assert}, have no declarators.
     *
     * @param register the {@code register} keyword
     * @param sizes what its specifiers evaluate, as in {@link TypeName}
     */
    record Declaration(TokenRange range, OptionalInt register, List<Expression> sizes, List<Declarator> declarators)
            implements Statement {}

    /**
     * One declared name. The range includes its attributes, asm label and initializer, so the next token is a comma
     * or the semicolon.
     *
     * @param symbol a variable, a function or a typedef
     * @param sizes the lengths of the variable-length arrays in it
     */
    record Declarator(TokenRange range, Symbol symbol, List<Expression> sizes, Optional<Initializer> initializer)
            implements Node {}

    record ExpressionStatement(TokenRange range, Expression expression) implements Statement {}

    /** A lone semicolon, perhaps after attributes. After a label that ends a block it has no token: last < first. */
    record Empty(TokenRange range) implements Statement {}

    record If(TokenRange range, Expression condition, Statement then, Optional<Statement> otherwise)
            implements Statement {}

    record Switch(TokenRange range, Expression value, Statement body) implements Statement {}

    /** A statement with a label. As in C23, the body may be a declaration. */
    sealed interface Labeled extends Statement {
        /** The colon, or the last token of the label's attributes after it. */
        int colon();

        Statement body();
    }

    /** {@code case low:}, or {@code case low ... high:}. */
    record Case(TokenRange range, Expression low, Optional<Expression> high, int colon, Statement body)
            implements Labeled {}

    record Default(TokenRange range, int colon, Statement body) implements Labeled {}

    record Label(TokenRange range, Symbol.Label label, int colon, Statement body) implements Labeled {}

    /** A loop, with its first keyword and the parentheses around its header. */
    sealed interface Loop extends Statement {
        int keyword();

        int open();

        int close();

        Statement body();
    }

    record While(TokenRange range, int keyword, int open, Expression condition, int close, Statement body)
            implements Loop {}

    record DoWhile(
            TokenRange range, int keyword, Statement body, int whileKeyword, int open, Expression condition, int close)
            implements Loop {}

    /**
     * A {@code for} loop.
     *
     * @param start a declaration, an expression statement or an empty one; its last token is the first semicolon
     */
    record For(
            TokenRange range,
            int keyword,
            int open,
            Statement start,
            Optional<Expression> condition,
            int secondSemicolon,
            Optional<Expression> step,
            int close,
            Statement body)
            implements Loop {}

    record Goto(TokenRange range, Symbol.Label label) implements Statement {}

    /** {@code goto *target;} */
    record ComputedGoto(TokenRange range, Expression target) implements Statement {}

    record Break(TokenRange range) implements Statement {}

    record Continue(TokenRange range) implements Statement {}

    record Return(TokenRange range, int keyword, Optional<Expression> value) implements Statement {}

    /** Inline assembly; {@code labels} are the targets of {@code asm goto}. */
    record Asm(TokenRange range, List<Expression> outputs, List<Expression> inputs, List<Symbol.Label> labels)
            implements Statement {}

    /** A function defined inside another, as gcc allows. */
    record NestedFunction(TokenRange range, FunctionDefinition definition) implements Statement {}
}
