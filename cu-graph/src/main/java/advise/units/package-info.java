/**
 * The dependence graph of a function or a loop. Its code is cut into {@link advise.units.Piece}s; the edges come from
 * the profile for memory, and from the model for scalars, control and the order of I/O. Computational units are runs
 * of pieces. Nothing here decides what may run in parallel.
 */
package advise.units;
