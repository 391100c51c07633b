package advise.reports.json;

import advise.findings.Location;
import advise.findings.Share;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.BiConsumer;

/** Builds and writes JSON. All but printable ASCII is escaped, so it is right in any locale and safe on a terminal. */
public final class Json {
    private static final ObjectMapper MAPPER =
            JsonMapper.builder().enable(JsonWriteFeature.ESCAPE_NON_ASCII).build();
    private static final ObjectWriter INDENTED =
            MAPPER.writer(new DefaultPrettyPrinter(Separators.createDefaultInstance()
                            .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                            .withArrayEmptySeparator(""))
                    .withArrayIndenter(DefaultIndenter.SYSTEM_LINEFEED_INSTANCE));

    private Json() {}

    public static ObjectNode object() {
        return MAPPER.createObjectNode();
    }

    public static String document(ObjectNode root) {
        return write(INDENTED, root) + "\n";
    }

    private static String write(ObjectWriter writer, ObjectNode node) {
        try {
            // DEL is the one control character that Jackson leaves as it is.
            return writer.writeValueAsString(node).replace("\177", "\\u007F");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static <T> void array(ObjectNode parent, String name, List<T> items, BiConsumer<ObjectNode, T> fill) {
        ArrayNode array = parent.putArray(name);
        items.forEach(item -> fill.accept(array.addObject(), item));
    }

    /** The same with each item on one line, for arrays that can hold very many. */
    static <T> void rows(ObjectNode parent, String name, List<T> items, BiConsumer<ObjectNode, T> fill) {
        ArrayNode array = parent.putArray(name);
        for (T item : items) {
            ObjectNode row = object();
            fill.accept(row, item);
            array.addRawValue(new RawValue(write(MAPPER.writer(), row)));
        }
    }

    static void names(ObjectNode node, String field, List<String> names) {
        names.forEach(node.putArray(field)::add);
    }

    static ObjectNode place(ObjectNode node, Location location) {
        return node.put("file", location.file()).put("line", location.line()).put("column", location.column());
    }

    static ObjectNode ends(ObjectNode node, Location from, Location to) {
        place(node.putObject("from"), from);
        place(node.putObject("to"), to);
        return node;
    }

    static ObjectNode region(ObjectNode node, boolean loop, Location location, String function, double share) {
        return place(node.put("region", loop ? "loop" : "function"), location)
                .put("function", function)
                .put("share", share);
    }

    static void share(ObjectNode node, Share share) {
        node.put("share", share.inclusive()).put("exclusiveShare", share.exclusive());
    }
}
