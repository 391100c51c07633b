/**
 * Turns the typed syntax tree of a C file into its {@link advise.model.Unit}, starting at {@link
 * advise.c.lower.Lowering}.
 *
 * <p>One walk over each function builds its control-flow graph and, for every site, call, counter and loop that it
 * puts into the model, a {@link advise.c.lower.Probe} that ties it to the syntax. The rewriter adds nothing of its
 * own, so the model and the events of a run cannot drift apart.
 */
package advise.c.lower;
