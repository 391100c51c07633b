package advise.jvm.boot.jdk;

import advise.jvm.boot.events.Accesses;
import advise.jvm.boot.events.Cells;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The keys of one set or map, as far as they are objects of the JDK that can change, such as lists. A lookup compares
 * them in untraced code. Reading them all would take too long, so a change of one counts as a change of its container.
 * Keys of the program's need none of this: the JDK asks them by calls, which are traced.
 */
final class Keys {
    /** Stands for the containers of a key that is in several. */
    private static final int SEVERAL = Accesses.cellOf("the keys of sets and maps");

    private static final int MOST_ARRAY_READS = 1 << 22;

    private final Cells container;

    /** Those behind views, as of {@code Arrays.asList}. The program writes them directly, so each lookup reads them. */
    private final Set<Cells> arrays = new LinkedHashSet<>();

    private long arrayReads;
    private boolean complete;

    Keys(Cells container) {
        this.container = container;
    }

    /** Whether the JDK compares it with others by state that can change. */
    static boolean hasState(@Nullable Object key) {
        return key != null
                && !key.getClass().isArray()
                && (key instanceof Optional || Nature.of(key.getClass()) != Nature.VALUE);
    }

    /** The call compares the probe with what the operand holds, and if it {@code inserts}, may add it. */
    static void lookUp(Invocation call, Object operand, int site, Object probe, boolean inserts) {
        State state = call.stateOf(operand, site);
        for (State root : state == null ? Set.<State>of() : state.roots().toList()) {
            Object holder = root.cells().get();
            boolean byKey = (operand instanceof Set || operand instanceof Map)
                    && !(probe instanceof Map.Entry && holder instanceof Map && operand instanceof Set);
            if (holder == null || (byKey && holder instanceof IdentityHashMap)) {
                continue;
            }
            if (byKey) {
                root.keys().lookUp(call, holder, site, inserts ? probe : null);
            } else {
                new Inspection(call, Row.Verb.DEEP, site).lookInside(holder, 0);
            }
        }
    }

    private void lookUp(Invocation call, Object holder, int site, @Nullable Object added) {
        var entering = new Inspection(call, Row.Verb.DEEP, site, this);
        if (!complete) {
            Contents.keysOf(holder).ifPresentOrElse(keys -> entering.lookAtAll(keys, 0), call::unknown);
            complete = Jdk.owns(holder.getClass());
        }
        Accesses.readHidden(SEVERAL, site);
        arrayReads += arrays.size();
        if (arrayReads > MOST_ARRAY_READS) {
            call.unknown();
        } else {
            arrays.forEach(array -> array.read(site, 0, array.count()));
        }
        if (added != null) {
            entering.look(added, 0);
        }
    }

    /** Keys have come in that no lookup has shown. */
    void outdate() {
        complete = false;
    }

    void clear() {
        arrays.clear();
    }

    /** The state is that of a key, or of a part of one. */
    void enter(State key) {
        if (key.role() == State.Role.ELEMENTS) {
            arrays.add(key.cells());
        } else {
            key.belongTo(this);
            key.sources().forEach(this::enter);
        }
    }

    /** One of them has changed, which may be in other containers too. */
    void change(boolean inOthers, int site) {
        if (inOthers) {
            Accesses.updateHidden(SEVERAL, site);
        } else {
            container.read(site, 0, 1);
            container.write(site + 1, 0, 1);
        }
    }
}
