package advise.jvm.boot.events;

import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/**
 * The place of one object in the runtime's address space. An array has a cell for each element. Any other object has one
 * for all that its JDK superclass holds, and then one for each field of the program's.
 */
public final class Cells extends WeakReference<Object> {
    final int hash;
    final long first;

    /** 0 once the object is gone and its cells have gone to another. */
    int count;

    @Nullable
    Cells next;

    /** For the model of the JDK. It must not lead to the object. */
    public @Nullable Object note;

    Cells(Object object, int hash, long first, int count) {
        super(object);
        this.hash = hash;
        this.first = first;
        this.count = count;
    }

    public int count() {
        return count;
    }

    /** The range is cut to the object's size, since a call with a wrong one is about to fail. */
    public void read(int site, long from, long until) {
        access(Events.READ, Events.READ_RANGE, site, Math.max(0, from), Math.min(count, until));
    }

    public void write(int site, long from, long until) {
        access(Events.WRITE, Events.WRITE_RANGE, site, Math.max(0, from), Math.min(count, until));
    }

    private void access(int one, int many, int site, long from, long until) {
        if (until - from == 1) {
            Events.add(one, site, first + from);
        } else if (until > from) {
            Events.addRange(many, site, first + from, (int) (until - from));
        }
    }
}
