/**
 * Chooses the regions to run in parallel and has a {@link advise.parallel.Strategy} rewrite each. A region ends as a
 * {@link advise.parallel.Change}, and any subset of the changes is a right program; or it is left alone, with the reason.
 */
package advise.parallel;
