package advise.jvm.boot.jdk;

import advise.jvm.boot.events.Frames;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The objects that a record holds, read from its fields, since an accessor may be code of the program's. */
final class Components {
    private static final ClassValue<Field[]> FIELDS = new ClassValue<>() {
        @Override
        protected Field[] computeValue(Class<?> type) {
            Field[] fields = Arrays.stream(Frames.unobserved(type::getDeclaredFields))
                    .filter(field -> !Modifier.isStatic(field.getModifiers())
                            && !field.getType().isPrimitive())
                    .toArray(Field[]::new);
            Arrays.stream(fields).forEach(Field::trySetAccessible);
            return fields;
        }
    };

    private Components() {}

    /** Nothing if the record's module is closed, or the class of a component is missing. */
    static Optional<@Nullable Object[]> of(Record record) {
        try {
            Field[] fields = FIELDS.get(record.getClass());
            @Nullable Object[] values = new Object[fields.length];
            for (int i = 0; i < fields.length; i++) {
                values[i] = fields[i].get(record);
            }
            return Optional.of(values);
        } catch (IllegalAccessException | LinkageError e) {
            return Optional.empty();
        }
    }
}
