package advise.flow;

import advise.model.Unit;
import java.util.Set;

/** The scalars for which only a run can tell whether a value crosses iterations. */
public final class AmbiguousScalars {
    private AmbiguousScalars() {}

    public static Set<Integer> of(Unit unit) {
        return Set.of();
    }
}
