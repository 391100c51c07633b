/**
 * Runs one iteration of a loop, or one call of a function, on symbols. Integers and addresses become polynomials, small
 * callees are entered, and the outcome is a {@link advise.analysis.symbolic.Trace}: each access with its address, the
 * facts under which it runs, and what was surely written before it.
 */
package advise.analysis.symbolic;
