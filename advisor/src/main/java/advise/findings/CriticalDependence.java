package advise.findings;

/**
 * A dependence that static analysis cannot rule out, that no run showed, and that alone orders two parts of a loop.
 *
 * @param from the statement of the loop that may write the data
 * @param to the one that may read it in a later iteration
 */
public record CriticalDependence(String data, Location from, Location to) {}
