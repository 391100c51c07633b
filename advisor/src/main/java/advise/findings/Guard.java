package advise.findings;

/**
 * A test at run time. The guards of a loop are evaluated just before the loop statement, so before the first clause of
 * a {@code for}, in their order and only until one fails: an earlier one may be what makes a later one safe to evaluate.
 */
public sealed interface Guard {
    /** {@code left <= right}. */
    record AtMost(Term left, Term right) implements Guard {}

    /** The two ranges have no byte in common. */
    record Disjoint(Range one, Range other) implements Guard {}

    /**
     * The values that {@code value} takes while {@link Term.Iteration} goes from 0 to {@code count - 1} all differ.
     * They are integers, such as the elements of an index array.
     */
    record Distinct(Term count, Term value) implements Guard {}

    /** The ranges that {@code range} gives while {@link Term.Iteration} goes from 0 to {@code count - 1} are disjoint. */
    record Separate(Term count, Range range) implements Guard {}

    /** The same holds of {@code rows}, and none of them shares a byte with any range that {@code others} gives. */
    record Exclusive(Term count, Range rows, Range others) implements Guard {}

    /**
     * The bytes from the start of one element to the end of another. Only their addresses are taken. If the last lies
     * before the first, the loop does not touch the range, and a test may come out either way.
     */
    record Range(Term first, Term last) {}
}
