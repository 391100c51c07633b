/**
 * Finds the accesses of an innermost loop whose addresses are evenly spaced, starting at {@link
 * advise.c.trace.walks.Walks}. The runtime is told only where such a walk ended, so one that is wrongly claimed would
 * falsify the profile; one that is missed only costs time.
 */
package advise.c.trace.walks;
