package advise.findings;

import java.util.List;

/**
 * A loop whose iterations run on different threads, and wait for each other in one place.
 *
 * @param distances the fewest iterations seen between the ends of each dependence, in ascending order
 * @param waitBefore from here on, an iteration needs all that are at least the least distance older to have posted
 * @param postAfter the last code that a later iteration depends on
 * @param overlap the fraction of an iteration that can run beside the one before it
 * @param variables the roles that remove the other dependences
 * @param advice the clauses and edits for those roles
 */
public record Doacross(
        List<Long> distances,
        Span waitBefore,
        Span postAfter,
        double overlap,
        List<VariableRole> variables,
        Advice advice,
        Gain gain) {}
