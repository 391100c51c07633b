package advise.profile;

import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The merged runs of a program.
 *
 * @param runs oldest first
 * @param work of all runs together, in estimated cycles of the uninstrumented program
 * @param regions those that ran
 * @param counts the counters that are not zero
 * @param sizes the bytes of each object's largest instance
 * @param outsideCalls all calls that left traced code, but for library calls that only compute, read, write or allocate
 * @param initialReads those of bytes that nothing had written since they were declared or allocated
 */
public record Profile(
        Program program,
        List<Run> runs,
        List<LeftOut> leftOut,
        long work,
        Map<Ref, RegionProfile> regions,
        Map<Ref, Long> counts,
        Map<Data, Long> sizes,
        Map<Ref, CallTally> calls,
        List<OutsideCall> outsideCalls,
        List<Observation> observations,
        Set<Access> initialReads) {

    public RegionProfile of(Ref region) {
        return regions.getOrDefault(region, RegionProfile.NOT_RUN);
    }

    public CallTally call(Ref call) {
        return calls.getOrDefault(call, CallTally.ZERO);
    }

    public long count(Ref counter) {
        return counts.getOrDefault(counter, 0L);
    }
}
