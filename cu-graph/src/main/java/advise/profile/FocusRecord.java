package advise.profile;

import java.util.ArrayList;
import java.util.List;

/**
 * What a focused run says about its focus.
 *
 * @param workOutside the CPU time outside the focused loops, in cycles
 * @param loops by the run's numbers for regions
 */
record FocusRecord(long workOutside, List<Integer> loops) {
    static FocusRecord read(RunReader in) {
        long work = in.number();
        List<Integer> loops = new ArrayList<>();
        for (int count = in.count(); count > 0; count--) {
            loops.add(in.below(Integer.MAX_VALUE));
        }
        return new FocusRecord(work, loops);
    }
}
