package advise.jvm.boot.jdk;

import advise.jvm.boot.events.Cells;
import advise.jvm.boot.events.Events;
import advise.jvm.boot.events.Heap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The hidden state of one object of the JDK: one cell of its own, or the state of other objects, or both. Touching it
 * takes a read site, which the write site follows.
 */
final class State {
    private static final int DEEPEST = 64;

    /** A call on a view of an array touches all of it. For a long array that would take quadratic time in the end. */
    private static final int LONG_ARRAY = 512;

    private static final int MOST_PASSES = 256;

    enum Role {
        /** An array, of which every element counts. */
        ELEMENTS,
        OWNER,
        TOUCHY,
        /** Has nothing of its own, like a key set. */
        VIEW,
        /** Has a position of its own, like an iterator, a stream or a buffer. */
        CURSOR,
        /** Leads out of the process. */
        DEVICE
    }

    private final Role role;
    private final Cells cells;
    private final List<State> sources;
    private int passes;
    private @Nullable Keys keys;

    /** If it is a key: those of the first set or map that had it, and whether another has had it too. */
    private @Nullable Keys fellows;

    private boolean inOthers;

    private State(Role role, Cells cells, List<State> sources) {
        this.role = role;
        this.cells = cells;
        this.sources = sources;
    }

    Role role() {
        return role;
    }

    Cells cells() {
        return cells;
    }

    /** What a view shows, or a cursor moves over. */
    List<State> sources() {
        return sources;
    }

    /** For a set or a map. */
    Keys keys() {
        if (keys == null) {
            keys = new Keys(cells);
        }
        return keys;
    }

    @SuppressWarnings("ReferenceEquality")
    void belongTo(Keys others) {
        fellows = fellows == null ? others : fellows;
        inOthers |= fellows != others;
    }

    /** For an owner, which loses all that it held. */
    void overwrite(int site) {
        write(site, 1);
        if (keys != null) {
            keys.clear();
        }
    }

    private void write(int site, int count) {
        cells.write(site + 1, 0, count);
        if (fellows != null) {
            fellows.change(inOthers, site);
        }
    }

    /** The state of an object that is no value, if it is known. */
    static @Nullable State of(Object object, Nature nature, int site) {
        Cells cells = nature == Nature.DEPENDENT ? Heap.find(object) : Heap.of(object, site);
        if (cells != null && cells.note == null && nature != Nature.DEPENDENT) {
            cells.note = new State(roleOf(object, nature), cells, List.of());
        }
        return cells == null ? null : (State) cells.note;
    }

    private static Role roleOf(Object object, Nature nature) {
        return switch (nature) {
            case ARRAY -> Role.ELEMENTS;
            case STREAM -> Role.DEVICE;
            case TOUCHY -> Role.TOUCHY;
            default ->
                object instanceof LinkedHashMap<?, ?> map && Events.keepsAccessOrder(map) ? Role.TOUCHY : Role.OWNER;
        };
    }

    /**
     * Makes an object stand for others, unless it is known already. A chain that grows without end stays unknown.
     */
    static void link(Cells cells, Role role, List<State> sources) {
        boolean outside = false;
        int deepest = 0;
        for (State source : sources) {
            outside |= source.role == Role.DEVICE;
            deepest = Math.max(deepest, source.depth());
        }
        if (cells.note == null && deepest < DEEPEST) {
            cells.note = outside ? new State(Role.DEVICE, cells, List.of()) : new State(role, cells, sources);
        }
    }

    private int depth() {
        return sources.isEmpty() ? 1 : 1 + sources.get(0).depth();
    }

    /** The objects at the end of all views and cursors. */
    Stream<State> roots() {
        return role == Role.VIEW || role == Role.CURSOR ? sources.stream().flatMap(State::roots) : Stream.of(this);
    }

    /** Takes {@code READ}, {@code ADVANCE} or {@code UPDATE}, and returns whether all accesses were traced. */
    boolean touch(Row.Verb verb, int site) {
        int count = role == Role.ELEMENTS ? cells.count() : 1;
        if (role != Role.VIEW) {
            cells.read(site, 0, count);
            if (verb == Row.Verb.UPDATE || role == Role.TOUCHY || (verb == Row.Verb.ADVANCE && role == Role.CURSOR)) {
                write(site, count);
            }
        }
        boolean traced = true;
        for (int i = 0; i < sources.size(); i++) {
            State source = sources.get(i);
            passes +=
                    source.role == Role.ELEMENTS && source.cells.count() > LONG_ARRAY && passes <= MOST_PASSES ? 1 : 0;
            traced &= passes <= MOST_PASSES && source.touch(verb, site);
        }
        return traced;
    }
}
