package advise.jvm.boot.jdk;

import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The objects that a container of the JDK holds, found without running any code of the program's. */
final class Contents {
    private static final Optional<Object[]> NOTHING = Optional.of(new Object[0]);

    private Contents() {}

    /** Nothing if they cannot be found that way. Takes an array, an owner or an entry, but no other view. */
    static Optional<Object[]> of(Object container) {
        if (container instanceof Object[] elements) {
            return Optional.of(elements);
        } else if (!(container instanceof Collection || container instanceof Map || container instanceof Map.Entry)) {
            return NOTHING;
        } else if (!Jdk.owns(container.getClass())) {
            // A skeleton such as AbstractList holds nothing itself, and gets every element from traced code.
            return Modifier.isAbstract(Jdk.baseOf(container.getClass()).getModifiers()) ? NOTHING : Optional.empty();
        } else if (Nature.of(container.getClass()) != Nature.OWNER && !isNode(container)) {
            return NOTHING; // A view of the program's own collection.
        }
        try {
            return Optional.of(elementsOf(container));
        } catch (RuntimeException e) {
            return Optional.empty(); // Another thread is changing it.
        }
    }

    /** The same for a set, and for the keys of a map. */
    static Optional<Object[]> keysOf(Object container) {
        return of(container).map(all -> container instanceof Map ? Arrays.copyOf(all, all.length / 2) : all);
    }

    /** The entries of a map that hands out the same ones each time; else none. */
    static Object[] entriesOf(Map<?, ?> map) {
        try {
            boolean stable = Jdk.owns(map.getClass()) && (map instanceof HashMap || map instanceof TreeMap);
            return stable ? map.entrySet().toArray() : new Object[0];
        } catch (RuntimeException e) {
            return new Object[0]; // Another thread is changing it.
        }
    }

    /** Other entries may wrap one of the program's. */
    private static boolean isNode(Object entry) {
        return entry instanceof Map.Entry
                && Map.class.isAssignableFrom(entry.getClass().getNestHost());
    }

    private static Object[] elementsOf(Object container) {
        if (container instanceof Map.Entry<?, ?> entry) {
            return new Object[] {entry.getKey(), entry.getValue()};
        }
        return container instanceof Map<?, ?> map
                ? Stream.concat(map.keySet().stream(), map.values().stream()).toArray()
                : ((Collection<?>) container).toArray();
    }
}
