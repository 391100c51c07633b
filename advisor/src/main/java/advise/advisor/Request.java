package advise.advisor;

import advise.findings.Location;
import java.util.Optional;

/**
 * What a report is to hold.
 *
 * @param threads for which gains are predicted
 * @param graphs whether to build the graphs of computational units
 * @param region a function's name or a loop's {@code FILE:LINE}, for its graph in place of the hot regions'
 */
public record Request(int threads, boolean graphs, Optional<String> region) {
    private static final double LEAST_SHARE = 0.01;

    boolean wantsGraph(String name, Location location, double share) {
        String place = "/" + location.file() + ":" + location.line();
        return graphs
                && region.map(wanted -> wanted.equals(name) || place.endsWith("/" + wanted.replaceFirst("^\\.?/", "")))
                        .orElse(share >= LEAST_SHARE);
    }
}
