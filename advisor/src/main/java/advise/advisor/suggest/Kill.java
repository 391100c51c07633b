package advise.advisor.suggest;

import advise.profile.Data;
import java.util.Set;

/** A KILL that the runs would have borne out. Its handle may have led to several objects. */
record Kill(Handle handle, Set<Data> objects, Spot spot) {}
