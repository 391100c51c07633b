package advise.advisor.overlap;

import advise.profile.Ref;
import advise.units.Extents;
import java.util.List;

/**
 * The code that a candidate for the plan runs in parallel.
 *
 * @param home the region that holds it
 * @param first the first of the home's pieces that it spans
 * @param entered the regions directly within it
 */
public record Footprint(Ref home, int first, int last, List<Ref> entered) {
    public static Footprint ofLoop(Ref loop) {
        return new Footprint(loop, 0, Integer.MAX_VALUE, List.of(loop));
    }

    boolean meets(Footprint other, Extents extents) {
        return (home.equals(other.home) && first <= other.last && other.first <= last)
                || holds(other, extents)
                || other.holds(this, extents);
    }

    private boolean holds(Footprint other, Extents extents) {
        return entered.stream().anyMatch(region -> extents.within(region).contains(other.home));
    }
}
