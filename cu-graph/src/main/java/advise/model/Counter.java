package advise.model;

/**
 * A point whose executions are counted.
 *
 * @param region the innermost region that holds it
 * @param cost the estimated cycles that the uninstrumented program spends for each count, callees left out
 */
public record Counter(int region, int cost) {}
