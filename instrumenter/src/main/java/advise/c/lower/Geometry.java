package advise.c.lower;

import advise.c.syntax.Aggregate;
import advise.c.syntax.CType;
import advise.c.syntax.Expression;
import advise.c.syntax.Layout;
import advise.c.syntax.Types;
import advise.flow.Expressions;
import advise.model.Expr;
import advise.model.Field;
import advise.model.Operator;
import advise.model.Stride;
import advise.model.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The sizes and offsets in a function's addresses. A length that a macro or a variable gives stays a symbol. */
final class Geometry {
    private final Formulas formulas;
    private final RecordSizes records;
    /** The temporaries that hold the lengths of variable arrays, by the first token of the length. */
    private final Map<Integer, Expr> variableLengths = new HashMap<>();

    Geometry(Sources sources) {
        formulas = new Formulas(sources, this);
        records = new RecordSizes(this, sources.macros());
    }

    Formulas formulas() {
        return formulas;
    }

    void measured(Expression length, Expr kept) {
        variableLengths.put(length.first(), kept);
    }

    Stride subscript(Expression base) {
        if (base.type() instanceof CType.Array array) {
            Expr bound = isLastMember(base.unwrapped()) ? null : length(array).orElse(null);
            return stride(Stride.Form.ARRAY_SUBSCRIPT, array.element(), bound);
        }
        return stride(Stride.Form.POINTER_SUBSCRIPT, target(base.type()), null);
    }

    Stride arithmetic(CType pointer) {
        return stride(Stride.Form.ARITHMETIC, target(pointer), null);
    }

    /** The size of a type as a product. */
    Optional<Expr> size(CType type) {
        Stride stride = stride(Stride.Form.ARITHMETIC, type, null);
        Expr size = Objects.requireNonNullElse(stride.record(), ModelTypes.integer(stride.unit(), Type.U64));
        for (Expr length : stride.lengths()) {
            size = ModelTypes.operation(Type.U64, Operator.MULTIPLY, size, ModelTypes.convert(length, Type.U64));
        }
        return stride.unit() == 0 ? Optional.empty() : Optional.of(size);
    }

    /** The size of a type that is fixed in each build, and follows from macros. */
    @Nullable
    Expr sizeByMacros(CType type) {
        return type.isScalar() || type.hasVariableSize()
                ? null
                : size(type)
                        .filter(size -> Expressions.macros(size).findAny().isPresent())
                        .orElse(null);
    }

    /** The bytes that an access to an lvalue touches, or 0. */
    static long bytes(Expression lvalue) {
        return lvalue instanceof Expression.Member member && member.field().bitField()
                ? Layout.bytesOf(member.field())
                : Layout.sizeOf(lvalue.type());
    }

    Field field(Expression.Member member) {
        long offset = member.path().stream().mapToLong(Layout::offsetOf).sum();
        boolean overlaid = member.path().stream().anyMatch(step -> step.owner().isUnion());
        Field.Measures measures = records.measures(member.path(), offset).orElse(null);
        // Macros cannot reorder the members of a struct, but they do decide which ones meet in a union.
        long bytes = isLastMember(member) || (overlaid && measures != null) ? 0 : Layout.bytesOf(member.field());
        return new Field(
                identity(member.path().get(0).owner()),
                offset,
                bytes,
                overlaid,
                member.type() instanceof CType.Array,
                measures);
    }

    static Field field(Expression.ComplexPart part) {
        long bytes = Layout.sizeOf(part.type());
        return new Field(Long.hashCode(bytes), part.imaginary() ? bytes : 0, bytes, false, false);
    }

    static int identity(Aggregate record) {
        return record.fields().stream()
                .map(field -> field.name() + " " + Layout.sizeOf(field.type()))
                .toList()
                .hashCode();
    }

    /** Programs allocate more than such an array declares. */
    private static boolean isLastMember(Expression array) {
        return array instanceof Expression.Member member
                && member.type() instanceof CType.Array
                && member.path().stream()
                        .allMatch(field -> field.owner().isUnion()
                                || field.index() == field.owner().fields().size() - 1);
    }

    private static CType target(CType pointer) {
        if (pointer instanceof CType.Vector vector) {
            return vector.element();
        }
        return pointer.decayed() instanceof CType.Pointer known ? known.target() : Types.UNKNOWN;
    }

    private Stride stride(Stride.Form form, CType element, @Nullable Expr bound) {
        List<Expr> lengths = new ArrayList<>();
        CType inner = element;
        for (; inner instanceof CType.Array array; inner = array.element()) {
            Optional<Expr> length = length(array);
            if (length.isEmpty()) {
                return new Stride(form, 0, List.of(), bound);
            }
            lengths.add(length.get());
        }
        return new Stride(
                form,
                Layout.sizeOf(inner),
                List.copyOf(lengths),
                bound,
                records.size(inner).orElse(null));
    }

    private Optional<Expr> length(CType.Array array) {
        if (array.extent() == CType.Extent.VARIABLE) {
            return array.written().map(length -> variableLengths.get(length.first()));
        }
        return array.written()
                .flatMap(formulas::constant)
                .or(() -> array.length().stream()
                        .mapToObj(length -> ModelTypes.integer(length, Type.I64))
                        .findFirst());
    }
}
