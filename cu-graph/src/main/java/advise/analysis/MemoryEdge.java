package advise.analysis;

import advise.analysis.pointers.StoreSet;
import advise.profile.Dependence;
import advise.profile.Part;

/** The dependences of one kind between two parts of a loop that the analysis cannot rule out, and the objects they are in. */
public record MemoryEdge(Dependence.Kind kind, Part fromPart, Part toPart, StoreSet objects) {}
