/**
 * A loop on its way to OpenMP: {@link advise.parallel.draft.LoopCode} answers questions about it as it is written, the
 * rules add lines and clauses to a {@link advise.parallel.draft.Draft}, and the layout turns that into edits.
 */
package advise.parallel.draft;
