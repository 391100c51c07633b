package advise.jvm.trace;

import advise.model.Unit;
import java.util.stream.IntStream;

/** The numbers that the runtime gives to the first things of a unit. It counts from 1, in the order of loading. */
public record Bases(int region, int call, int site, int variable, int counter) {
    public static final Bases FIRST = new Bases(1, 1, 1, 1, 1);

    /** Those of the unit that is loaded next. */
    public Bases after(Unit unit) {
        return new Bases(
                region + unit.regions().size(),
                call + unit.calls().size(),
                site + unit.sites().size(),
                variable + unit.variables().size(),
                counter + unit.counters().size());
    }

    public int highest() {
        return IntStream.of(region, call, site, variable, counter).max().orElseThrow();
    }
}
