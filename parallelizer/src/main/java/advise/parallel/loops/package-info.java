/**
 * Rewrites a counted loop as an OpenMP loop: its header, its schedule, the waits of a DOACROSS loop, locks, and the
 * guards that keep it right on other inputs. The copies of its data come from {@link advise.parallel.data}.
 */
package advise.parallel.loops;
