package advise.model;

/** What an {@link Expr.Operation} computes. */
public enum Operator {
    /** Converts its operand to the operation's type. */
    CONVERT,
    NEGATE,
    COMPLEMENT,
    NOT,
    ADD,
    SUBTRACT,
    MULTIPLY,
    DIVIDE,
    REMAINDER,
    SHIFT_LEFT,
    SHIFT_RIGHT,
    BIT_AND,
    BIT_OR,
    BIT_XOR,
    LESS,
    LESS_EQUAL,
    GREATER,
    GREATER_EQUAL,
    EQUAL,
    NOT_EQUAL,
    /** Evaluates its second operand only if the first is non-zero. */
    AND,
    /** Evaluates its second operand only if the first is zero. */
    OR,
    /** Evaluates its first operand, then the second if that was non-zero and else the third. */
    SELECT,
    /** Some other function of its operands, such as an initializer list. */
    OTHER
}
