package advise.c.lower;

import static java.util.Objects.requireNonNull;

import advise.model.Region;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A region of a function while it is being lowered: the function itself, or a loop. */
final class Nest {
    final int region;
    final Set<Region.Jump> jumps = new LinkedHashSet<>();

    private final @Nullable Nest parent;
    private final boolean scoped;

    /** @param scoped whether what is declared in it ends with it, which is not so for a loop of {@code goto}s */
    Nest(int region, @Nullable Nest parent, boolean scoped) {
        this.region = region;
        this.parent = parent;
        this.scoped = scoped;
    }

    Nest parent() {
        return requireNonNull(parent);
    }

    /** The region to which a variable declared here belongs. */
    int scope() {
        return scoped ? region : parent().scope();
    }

    boolean encloses(Nest inner) {
        return inner == this || (inner.parent != null && encloses(inner.parent));
    }

    /** The loops that hold this place. */
    List<Nest> loops() {
        return Stream.iterate(this, loop -> loop.parent != null, Nest::parent).toList();
    }

    /** The loops that hold this place but not the other, innermost first. */
    List<Nest> outTo(Nest other) {
        List<Nest> left = new ArrayList<>();
        for (Nest loop = this; !loop.encloses(other); loop = loop.parent()) {
            left.add(loop);
        }
        return left;
    }
}
