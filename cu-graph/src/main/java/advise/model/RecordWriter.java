package advise.model;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Writes the model's records without their null components, as the JSON that Jackson's mapper reads back. The mapper could write them too, but takes a
 * quarter of a second to start, which every compiled file would pay.
 */
final class RecordWriter {
    /** {@code kind} is the record's name among the variants of its interface, if it is one. */
    private record Layout(@Nullable String kind, List<Field> fields) {}

    private final JsonGenerator out;
    private final Map<Class<?>, Layout> layouts = new HashMap<>();

    RecordWriter(JsonGenerator out) {
        this.out = out;
    }

    void write(@Nullable Object value) throws IOException, ReflectiveOperationException {
        if (value instanceof Record record) {
            writeRecord(record);
        } else if (value instanceof Collection<?> items) {
            out.writeStartArray();
            for (Object item : items) {
                write(item);
            }
            out.writeEndArray();
        } else if (value instanceof Map<?, ?> map) {
            out.writeStartObject();
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                out.writeFieldName(entry.getKey().toString());
                write(entry.getValue());
            }
            out.writeEndObject();
        } else {
            out.writeObject(value instanceof Enum<?> constant ? constant.name() : value);
        }
    }

    private void writeRecord(Record record) throws IOException, ReflectiveOperationException {
        Layout layout = layouts.get(record.getClass());
        if (layout == null) {
            layout = layoutOf(record.getClass());
            layouts.put(record.getClass(), layout);
        }
        out.writeStartObject();
        if (layout.kind() != null) {
            out.writeStringField("is", layout.kind());
        }
        for (Field field : layout.fields()) {
            Object value = field.get(record);
            if (value != null) {
                out.writeFieldName(field.getName());
                write(value);
            }
        }
        out.writeEndObject();
    }

    /** Fields, since the JVM generates a class for each accessor that reflection calls often. */
    private static Layout layoutOf(Class<?> type) throws NoSuchFieldException {
        List<Field> fields = new ArrayList<>();
        for (RecordComponent component : type.getRecordComponents()) {
            Field field = type.getDeclaredField(component.getName());
            field.setAccessible(true);
            fields.add(field);
        }
        return new Layout(kindOf(type), fields);
    }

    /** The names in the interfaces' {@code JsonSubTypes}, for reading which the JVM would generate classes. */
    private static @Nullable String kindOf(Class<?> type) {
        if (type == Expr.AddressOf.class) {
            return "address";
        } else if (type == Expr.FunctionAddress.class) {
            return "function";
        }
        boolean variant = Expr.class.isAssignableFrom(type)
                || Instruction.class.isAssignableFrom(type)
                || Region.class.isAssignableFrom(type);
        return variant ? type.getSimpleName().toLowerCase(Locale.ROOT) : null;
    }
}
