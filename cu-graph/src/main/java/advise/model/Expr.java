package advise.model;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An expression without assignments. Every conversion is explicit. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "is")
@JsonSubTypes({
    @JsonSubTypes.Type(value = Expr.Constant.class, name = "constant"),
    @JsonSubTypes.Type(value = Expr.Scalar.class, name = "scalar"),
    @JsonSubTypes.Type(value = Expr.Memory.class, name = "memory"),
    @JsonSubTypes.Type(value = Expr.AddressOf.class, name = "address"),
    @JsonSubTypes.Type(value = Expr.FunctionAddress.class, name = "function"),
    @JsonSubTypes.Type(value = Expr.Member.class, name = "member"),
    @JsonSubTypes.Type(value = Expr.Element.class, name = "element"),
    @JsonSubTypes.Type(value = Expr.Operation.class, name = "operation"),
    @JsonSubTypes.Type(value = Expr.Invoke.class, name = "invoke")
})
public sealed interface Expr {
    Type type();

    /** The direct subexpressions. */
    default List<Expr> operands() {
        return List.of();
    }

    /** This expression and all within it, outermost first. */
    default Stream<Expr> walk() {
        Stream.Builder<Expr> all = Stream.builder();
        collect(this, all);
        return all.build();
    }

    private static void collect(Expr expr, Stream.Builder<Expr> all) {
        all.add(expr);
        expr.operands().forEach(operand -> collect(operand, all));
    }

    /**
     * A value that is the same throughout a run.
     *
     * @param text an integer in decimal where the value is known, else its source: a floating or string literal, a
     *     {@code sizeof}
     * @param formula how an integer follows from macros, if it does. A macro itself is a constant of type
     *     {@link Type#OTHER} with its name.
     */
    record Constant(Type type, String text, @Nullable Expr formula) implements Expr {
        /** The arguments that a variadic function has no parameters for. */
        public static final Constant REST = new Constant(Type.OTHER, "...");

        /** Follows the macro's name in that of a {@link #piece}. */
        public static final String PIECE = "#";

        public Constant(Type type, String text) {
            this(type, text, null);
        }

        public static Constant macro(String name) {
            return new Constant(Type.OTHER, name);
        }

        /**
         * In a formula, a number that follows from macros, though no test of theirs can pin it.
         *
         * @param macro the one that it is a part of, if that is known; else empty
         * @param position tells it from the other pieces
         */
        public static Constant piece(String macro, int position) {
            return macro(macro + PIECE + position);
        }

        public Constant from(Expr other) {
            return new Constant(type, text, other);
        }
    }

    /** A variable that is not in memory. */
    record Scalar(Type type, int variable) implements Expr {}

    /**
     * The memory at an address.
     *
     * @param site the access, or {@link Unit#NONE} for constant data, which is not traced
     * @param bytes 0 if the size is not known
     * @param size stands for {@code bytes}, if they follow from macros
     */
    record Memory(
            Type type,
            int site,
            Expr address,
            long bytes,
            @Nullable Expr size) implements Expr {
        public Memory(Type type, int site, Expr address, long bytes) {
            this(type, site, address, bytes, null);
        }

        public Memory untraced() {
            return new Memory(type, Unit.NONE, address, bytes, size);
        }

        @Override
        public List<Expr> operands() {
            return List.of(address);
        }
    }

    /** The address of a variable in memory. */
    record AddressOf(int variable) implements Expr {
        @Override
        public Type type() {
            return Type.POINTER;
        }
    }

    /** The address of a function. */
    record FunctionAddress(Callee function) implements Expr {
        @Override
        public Type type() {
            return Type.POINTER;
        }
    }

    /** The address of a member of the record at {@code base}. */
    record Member(Expr base, String name, Field field) implements Expr {
        @Override
        public Type type() {
            return Type.POINTER;
        }

        @Override
        public List<Expr> operands() {
            return List.of(base);
        }
    }

    /** The address {@code index} elements after {@code base}: a subscript, or pointer arithmetic. */
    record Element(Expr base, Expr index, Stride stride) implements Expr {
        @Override
        public Type type() {
            return Type.POINTER;
        }

        @Override
        public List<Expr> operands() {
            return List.of(base, index);
        }
    }

    /** An operator applied to its operands. */
    record Operation(Type type, Operator operator, List<Expr> operands) implements Expr {}

    /**
     * A call.
     *
     * @param call index into {@link Unit#calls()}
     * @param operands the arguments, after the function pointer if the call is indirect
     */
    record Invoke(Type type, int call, List<Expr> operands) implements Expr {}
}
