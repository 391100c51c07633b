package advise.findings;

/**
 * An expression without side effects over the names that are visible before a loop. Arithmetic is on signed 64-bit
 * integers, to which each integer operand is converted first.
 */
public sealed interface Term {
    record Literal(long value) implements Term {}

    /** A variable or a macro. */
    record Name(String name) implements Term {}

    /** The number of an iteration, from 0, in a guard that goes over all of them. */
    record Iteration() implements Term {}

    /** {@code base[index]}, where the base is an array or a pointer. */
    record Element(Term base, Term index) implements Term {}

    /** {@code base.name}; {@code p->name} is the member of {@code p[0]}. */
    record Member(Term base, String name) implements Term {}

    record Binary(Term left, Operation operation, Term right) implements Term {}

    /** Division rounds towards zero, and its divisor is a positive literal. */
    enum Operation {
        ADD,
        SUBTRACT,
        MULTIPLY,
        DIVIDE
    }
}
