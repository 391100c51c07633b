package advise.analysis;

import advise.analysis.pointers.Store;
import advise.profile.Dependence;
import advise.profile.Part;
import advise.profile.Ref;

/**
 * A dependence between two parts of a loop that the analysis cannot rule out.
 *
 * @param fromSite with {@code toSite}, one pair of accesses that may cause it; the index is NONE if the model has no site
 */
public record MemoryEdge(
        Dependence.Kind kind, Store object, Part fromPart, Part toPart, Ref fromSite, Ref toSite, boolean carried) {}
