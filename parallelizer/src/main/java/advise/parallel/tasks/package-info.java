/**
 * Writes OpenMP tasks for a group. The advisor has said which statements are independent; this package finds them in
 * the syntax, decides how each task holds each variable, and declines what it cannot write exactly. A recursion gets a
 * copy of its function that starts tasks down to a cut-off.
 */
package advise.parallel.tasks;
