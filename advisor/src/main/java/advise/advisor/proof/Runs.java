package advise.advisor.proof;

import advise.findings.Location;
import advise.findings.Reducer;
import advise.model.Place;
import advise.profile.Ref;

/** What a proof needs to know of the runs and of the advisor's rules. */
public interface Runs {
    Location locate(int unit, Place place);

    boolean ran(Ref function, int block);

    /** Whether the site is part of an update with this operator that nothing else sees. */
    boolean updates(Ref site, Reducer operator);
}
