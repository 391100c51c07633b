package advise.findings;

import java.util.List;

/**
 * How to make a parallel loop run in parallel.
 *
 * @param clauses of its OpenMP directive. A role that no clause can express has an edit instead.
 * @param edits what must change in the source before the directive is right
 */
public record Advice(List<VariableRole> clauses, List<Edit> edits, List<Caveat> caveats) {}
