package advise.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How an {@link Expr.Element} steps. An element has {@code unit} bytes times each of the {@code lengths}.
 *
 * @param unit 0 if the size is unknown
 * @param lengths of the arrays that an element is, outermost first: constants, or variables that hold their lengths
 * @param bound the length of the array, if no access may pass it
 * @param record stands for {@code unit}, if that is the size of a record and follows from macros
 */
public record Stride(
        Form form,
        long unit,
        List<Expr> lengths,
        @Nullable Expr bound,
        @Nullable Expr record) {
    public Stride(Form form, long unit, List<Expr> lengths, @Nullable Expr bound) {
        this(form, unit, lengths, bound, null);
    }

    /** How the step is written. */
    public enum Form {
        ARRAY_SUBSCRIPT,
        POINTER_SUBSCRIPT,
        ARITHMETIC
    }

    /** The same step, however it is written. */
    public Stride plain() {
        return new Stride(Form.ARITHMETIC, unit, lengths, null, record);
    }
}
