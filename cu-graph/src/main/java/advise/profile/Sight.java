package advise.profile;

import advise.model.Region;
import java.util.List;

/**
 * How much of each region one run saw. A full run saw all instances of all. A focused run saw all instances of its
 * loops and of the loops within them, and only some of what they call. The loops around them it did not see at all,
 * although the runtime had to open them for a moment.
 */
record Sight(Program program, boolean focused, List<Ref> loops) {
    boolean isWhole(Ref region) {
        return !focused || loops.stream().anyMatch(loop -> encloses(loop, region));
    }

    boolean isBlind(Ref region) {
        return !isWhole(region)
                && program.region(region) instanceof Region.Loop
                && loops.stream().anyMatch(loop -> encloses(region, loop));
    }

    private boolean encloses(Ref outer, Ref inner) {
        return outer.unit() == inner.unit() && program.unit(outer).encloses(outer.index(), inner.index());
    }
}
