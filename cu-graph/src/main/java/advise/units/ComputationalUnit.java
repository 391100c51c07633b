package advise.units;

import advise.model.Place;
import java.util.List;
import java.util.Map;

/**
 * Consecutive code of one region that reads its inputs before it writes its outputs.
 *
 * @param reads for each name in its read set, the places that read it: the read phase
 * @param writes likewise the write set and the write phase
 */
public record ComputationalUnit(
        Kind kind, List<Piece> pieces, Map<String, List<Place>> reads, Map<String, List<Place>> writes) {

    /** Only {@code CODE} is built by the cautious property. The others stand for a border of the region. */
    public enum Kind {
        CODE,
        /** A statement that calls traced or unknown code. */
        CALL,
        LOOP,
        /** The test or the step of the loop itself. */
        CONTROL
    }
}
