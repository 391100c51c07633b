/**
 * Rewrites a preprocessed C file so that it reports to the runtime, starting at {@link advise.c.trace.TracedSource}.
 *
 * <p>Each {@link advise.c.lower.Probe} becomes text inserted around the tokens that it names. The user's tokens stay in
 * their order and on their lines, so expressions keep their types, the compiler keeps its order of evaluation, and
 * debuggers show the user's source.
 */
package advise.c.trace;
