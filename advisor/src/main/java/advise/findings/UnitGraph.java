package advise.findings;

import advise.units.ComputationalUnit;
import java.util.List;

/** The computational units of a function or a loop, and the dependences between them. */
public record UnitGraph(
        boolean loop, Location location, String function, double share, List<Node> units, List<Link> edges) {

    /**
     * One unit.
     *
     * @param share of the region's work
     * @param readPhase the lines that read the read set
     */
    public record Node(
            ComputationalUnit.Kind kind,
            Span code,
            double share,
            List<String> readSet,
            List<String> writeSet,
            List<Integer> readPhase,
            List<Integer> writePhase) {}

    /**
     * The dependences of one kind between two units, which go by their indices.
     *
     * @param kind {@code RAW}, {@code WAR}, {@code WAW}, {@code control}, or {@code order} for side effects
     * @param distance the fewest iterations between the two instances; 0 for the same call or iteration
     */
    public record Link(int from, int to, String kind, long distance, List<String> data) {}
}
