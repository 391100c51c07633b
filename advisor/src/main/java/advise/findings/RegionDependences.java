package advise.findings;

import advise.profile.Dependence;
import java.util.List;
import java.util.Optional;

/** The recorded dependences whose two ends lie in one instance of a function or loop, and in none within it. */
public record RegionDependences(boolean loop, Location location, String function, double share, List<Item> items) {
    /**
     * All dependences of one kind between two accesses, on whatever objects.
     *
     * @param data as written at the later access
     * @param distance the fewest iterations between the two; 0 if the region does not carry it
     */
    public record Item(Dependence.Kind kind, String data, End from, End to, long distance) {}

    /** An access, and the call in the region's code that led to it, if it lies in a callee. */
    public record End(Location access, Optional<Location> via) {
        public Location inRegion() {
            return via.orElse(access);
        }
    }
}
