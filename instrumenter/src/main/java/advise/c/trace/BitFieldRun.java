package advise.c.trace;

import advise.c.syntax.Aggregate;
import advise.c.syntax.CType;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The bytes of a run of adjacent bit-fields, which are one location in memory: the gap between the nearest ordinary
 * members that have names, or zero-width bit-fields. Where that is more than the run, dependences can be added, but none is lost.
 *
 * @param path the anonymous members that lead to the bit-field, and then that
 * @param owner a pointer to the record in which the path starts
 */
record BitFieldRun(List<Aggregate.Field> path, String owner) {

    private static final Map<Integer, String> UNITS = Map.of(8, "char", 16, "short", 32, "int", 64, "long long");

    String address() {
        return "(const volatile char *)" + owner + " + (" + start() + ")";
    }

    String size() {
        return split(1).or(() -> neighbour(1).map(this::offset)).orElse("sizeof *" + owner) + " - (" + start() + ")";
    }

    private String start() {
        return split(-1).orElseGet(this::startOfGap);
    }

    /** The offset of the nearest zero-width bit-field, which the compiler works out from a copy of the layout. */
    private Optional<String> split(int direction) {
        Aggregate.Field own = path.get(0);
        List<Aggregate.Field> fields = own.owner().fields();
        int at = own.index();
        while (at >= 0
                && at < fields.size()
                && fields.get(at).bitField()
                && !fields.get(at).isZeroWidth()) {
            at += direction;
        }
        if (own.owner().isUnion()
                || own.owner().hasVariableSize()
                || at < 0
                || at == fields.size()
                || !fields.get(at).isZeroWidth()) {
            return Optional.empty();
        }
        StringBuilder layout = new StringBuilder();
        for (; at >= 0 && (fields.get(at).bitField() || fields.get(at).isAnonymous()); at--) {
            Aggregate.Field field = fields.get(at);
            if (field.packed()
                    || field.width().isEmpty()
                    || !(field.type() instanceof CType.Int type)
                    || !UNITS.containsKey(type.bits())) {
                return Optional.empty();
            }
            layout.insert(0, UNITS.get(type.bits()) + " : " + field.width().getAsLong() + "; ");
        }
        return Optional.of("(__extension__ __builtin_offsetof(struct { char before[" + startOfGap() + "]; " + layout
                + "char after; }, after))");
    }

    private String startOfGap() {
        return neighbour(-1)
                .map(name -> offset(name) + " + sizeof " + owner + "->" + name)
                .orElse("0");
    }

    private String offset(String member) {
        return "__builtin_offsetof(__typeof__(*" + owner + "), " + member + ")";
    }

    private Optional<String> neighbour(int direction) {
        for (int level = path.size() - 1; level >= 0; level--) {
            Aggregate aggregate = path.get(level).owner();
            List<Aggregate.Field> fields = aggregate.isUnion() ? List.of() : aggregate.fields();
            for (int i = path.get(level).index() + direction; i >= 0 && i < fields.size(); i += direction) {
                Aggregate.Field field = fields.get(i);
                if (!field.bitField() && !field.isAnonymous() && !(direction < 0 && field.isFlexibleArray())) {
                    return Optional.of(field.name());
                }
            }
        }
        return Optional.empty();
    }
}
