package advise.jvm.boot.jdk;

import advise.jvm.boot.events.Heap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.BaseStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads an object and all that the JDK may reach from it, as {@code equals} and {@code toString} do.
 *
 * @param keys what the objects are among, if they are keys
 */
record Inspection(
        Invocation call, Row.Verb verb, int site, @Nullable Keys keys) {
    /** Containers that are nested deeper, or hold themselves, are unknown. */
    private static final int DEEPEST = 6;

    Inspection(Invocation call, Row.Verb verb, int site) {
        this(call, verb, site, null);
    }

    void look(Object object, int depth) {
        if (object instanceof Optional<?> optional) {
            lookAtAll(optional.stream().toArray(), depth);
            return;
        }
        State state = call.stateOf(object, site);
        if (state == null) {
            return;
        }
        boolean consumed = verb == Row.Verb.USE && state.role() == State.Role.CURSOR;
        Row.Verb change = object instanceof BaseStream ? Row.Verb.ADVANCE : Row.Verb.UPDATE;
        call.touch(state, consumed ? change : Row.Verb.READ, site);
        if (keys != null) {
            keys.enter(state);
        }
        if (state.sources().isEmpty() || object instanceof Map.Entry) {
            lookInside(object, depth);
        } else {
            state.roots().forEach(root -> lookBehind(object, root, depth));
        }
    }

    /** What a record's generated methods read. A component of the program's is asked by a call, which is traced. */
    void lookAtComponents(Object object) {
        if (object instanceof Record record) {
            Components.of(record).ifPresentOrElse(values -> lookAtAll(values, 0), call::unknown);
        }
    }

    private void lookBehind(Object view, State root, int depth) {
        Object container = root.cells().get();
        if (container != null) {
            lookInside(container, depth);
        }
        // The entries are about to go where the map is out of sight: into a stream or another collection.
        if (container instanceof Map<?, ?> map && view.getClass().getName().endsWith("EntrySet")) {
            for (Object entry : Contents.entriesOf(map)) {
                State.link(Heap.of(entry, site), State.Role.VIEW, List.of(root));
            }
        }
    }

    void lookInside(Object container, int depth) {
        Optional<Object[]> contents = Contents.of(container);
        if (contents.isEmpty() || depth > DEEPEST) {
            call.unknown();
        } else {
            lookAtAll(contents.get(), depth);
        }
    }

    void lookAtAll(@Nullable Object[] elements, int depth) {
        Class<?> plain = String.class;
        for (Object element : elements) {
            if (element == null || element.getClass() == plain) {
                continue;
            }
            if (Nature.of(element.getClass()) == Nature.VALUE && !(element instanceof Optional)) {
                plain = element.getClass();
            } else if (verb == Row.Verb.NESTED || !element.getClass().isArray()) {
                look(element, depth + 1);
            }
        }
    }
}
