package advise.profile;

import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What all runs saw of one region. Its extent is its own code and all that it called. Collections are in an order
 * that does not depend on the order of the runs.
 *
 * @param exclusiveWork the work of its own code and library calls, without inner loops and traced callees
 * @param accesses for a loop, every access in its extent
 * @param outsideCalls for a loop, the calls in its extent that left traced code, but for library calls that only
 *     compute, read, write or allocate
 * @param laterUnknownCalls for a loop, the calls to code neither traced nor modelled that ran after an instance ended
 * @param acrossAnnotations the carried RAW dependences that always had a KILL or a SCRATCH of the data between their ends
 */
public record RegionProfile(
        Tally tally,
        long exclusiveWork,
        List<Dependence> dependences,
        Map<Access, Usage> accesses,
        List<OutsideCall> outsideCalls,
        List<OutsideCall> laterUnknownCalls,
        Set<Gap> gaps,
        Set<Dependence> acrossAnnotations) {

    static final RegionProfile NOT_RUN =
            new RegionProfile(Tally.ZERO, 0, List.of(), Map.of(), List.of(), List.of(), Set.of(), Set.of());
}
