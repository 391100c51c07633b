package advise.c.trace;

import advise.c.syntax.Aggregate;
import java.util.List;
import java.util.Optional;

/**
 * The bytes of a run of adjacent bit-fields, which are one location in memory: the gap between the nearest ordinary
 * members that have names. Where that is more than the run, dependences can be added, but none is lost.
 *
 * @param path the anonymous members that lead to the bit-field, and then that
 * @param owner a pointer to the record in which the path starts
 */
record BitFieldRun(List<Aggregate.Field> path, String owner) {

    String address() {
        return "(const volatile char *)" + owner + " + (" + start() + ")";
    }

    String size() {
        return neighbour(1).map(this::offset).orElse("sizeof *" + owner) + " - (" + start() + ")";
    }

    private String start() {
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
