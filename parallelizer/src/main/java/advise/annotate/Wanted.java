package advise.annotate;

import advise.model.SourceLine;
import java.util.List;

/**
 * What the user asked for.
 *
 * @param loops those to annotate; none means all
 * @param scratch the workspaces that the user vouches for, by their expression
 * @param commutative the same for functions
 */
public record Wanted(List<SourceLine> loops, List<String> scratch, List<String> commutative) {}
