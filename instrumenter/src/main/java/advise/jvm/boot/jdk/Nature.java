package advise.jvm.boot.jdk;

import java.io.Closeable;

/** What the part of an object that belongs to the JDK is like. */
public enum Nature {
    /** Never changes, as far as anyone can tell. */
    VALUE,
    /** Holds all its state itself. */
    OWNER,
    /** The same, and any use may change it. */
    TOUCHY,
    /** May stand for other objects, so it is known only if a modelled call made it. */
    DEPENDENT,
    /** The same, and otherwise leads out of the process. */
    STREAM,
    ARRAY;

    private static final ClassValue<Nature> OF_CLASSES = new ClassValue<>() {
        @Override
        protected Nature computeValue(Class<?> type) {
            return compute(type);
        }
    };

    public static Nature of(Class<?> type) {
        return OF_CLASSES.get(type);
    }

    private static Nature compute(Class<?> type) {
        if (type.isArray()) {
            return ARRAY;
        } else if (!Jdk.owns(type) && Targets.isGenerated(type)) {
            return Targets.isTracedLambda(type) ? VALUE : DEPENDENT;
        } else if (Enum.class.isAssignableFrom(type)) {
            return VALUE;
        } else if (Throwable.class.isAssignableFrom(type)) {
            return OWNER;
        }
        boolean stream = Closeable.class.isAssignableFrom(type);
        return Table.natureOf(Jdk.baseOf(type).getName()).orElse(stream ? STREAM : DEPENDENT);
    }
}
