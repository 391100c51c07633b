package advise.findings;

import advise.profile.Access;
import java.util.List;

/**
 * How to make a loop run in parallel.
 *
 * @param clauses of its OpenMP directive. A role that no clause can express has an edit instead.
 * @param edits what must change in the source before the directive is right
 * @param copies the data behind those edits, for whoever makes them
 */
public record Advice(List<VariableRole> clauses, List<Edit> edits, List<Caveat> caveats, List<Copy> copies) {
    /** Accesses to one object that must all go to a thread's copy. Names would not tell them from their namesakes. */
    public record Copy(List<VariableRole> roles, List<Access> accesses) {}
}
