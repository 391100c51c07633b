package advise.c.lower;

import advise.c.syntax.Aggregate;
import advise.c.syntax.CType;
import advise.c.syntax.Layout;
import advise.c.syntax.Qualifiers;
import advise.flow.Expressions;
import advise.model.Expr;
import advise.model.Field;
import advise.model.Operator;
import advise.model.Type;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The sizes and offsets that follow from macros, in records that hold arrays. A proof knows them only by a premise. */
final class RecordSizes {
    private final Geometry geometry;
    private final MacroConstants macros;
    private final Map<Aggregate, Optional<Expr>> sizes = new HashMap<>();

    RecordSizes(Geometry geometry, MacroConstants macros) {
        this.geometry = geometry;
        this.macros = macros;
    }

    /** Nothing unless the type is a record that another build may give another size. */
    Optional<Expr> size(CType type) {
        return type instanceof CType.Struct struct ? size(struct.definition()) : Optional.empty();
    }

    /** For a member, after the anonymous ones that lead to it. Nothing if its record is the same in every build. */
    Optional<Field.Measures> measures(List<Aggregate.Field> path, long offset) {
        boolean moves = path.stream()
                .filter(step -> !step.owner().isUnion())
                .flatMap(step -> step.owner().fields().stream().limit(step.index()))
                .anyMatch(
                        earlier -> Expressions.macros(bytes(earlier)).findAny().isPresent());
        return size(path.get(0).owner())
                .map(whole -> new Field.Measures(
                        moves
                                ? unknown(
                                        offset,
                                        List.of(
                                                whole,
                                                path.stream()
                                                        .map(Aggregate.Field::index)
                                                        .toList()),
                                        Expressions.macros(whole))
                                : ModelTypes.integer(offset, Type.U64),
                        bytes(path.get(path.size() - 1)),
                        whole));
    }

    private Optional<Expr> size(Aggregate record) {
        if (!sizes.containsKey(record)) {
            long size = Layout.sizeOf(new CType.Struct(record, Qualifiers.NONE));
            List<Expr> members = record.fields().stream().map(this::bytes).toList();
            List<Expr.Constant> used =
                    members.stream().flatMap(Expressions::macros).toList();
            sizes.put(
                    record,
                    size == 0 || used.isEmpty()
                            ? Optional.empty()
                            : Optional.of(unknown(size, List.of(Geometry.identity(record), members), used.stream())));
        }
        return sizes.get(record);
    }

    private Expr bytes(Aggregate.Field field) {
        Expr.Constant now = ModelTypes.integer(Layout.bytesOf(field), Type.U64);
        if (field.bitField() || field.type().hasVariableSize()) {
            return now;
        }
        Optional<Expr> formula = geometry.size(field.type());
        if (field.type() instanceof CType.Array array
                && array.written().isPresent()
                && formula.filter(this::canBeTested).isEmpty()) {
            return now.from(macros.piece(array.written().get().first()));
        }
        return formula.orElse(now);
    }

    /** A test stands where the record is used, which may be far from its definition. */
    private boolean canBeTested(Expr formula) {
        return Expressions.macros(formula)
                .flatMap(macro -> Expressions.macroName(macro).stream())
                .noneMatch(macros::isEverUndefined);
    }

    /** A number that has this value while the macros have theirs. {@code meaning} tells it from others, in all units. */
    private static Expr unknown(long value, Object meaning, Stream<Expr.Constant> used) {
        Expr tag = ModelTypes.integer(meaning.toString().hashCode(), Type.I32);
        return ModelTypes.integer(value, Type.U64)
                .from(new Expr.Operation(
                        Type.U64,
                        Operator.OTHER,
                        Stream.concat(Stream.of(tag), used.distinct()).toList()));
    }
}
