/**
 * Static analysis of the program model. A data-flow problem is an {@link advise.flow.Analysis} that states its
 * definition and leaves iteration to the {@link advise.flow.Solver}. Nothing here knows what a run observed.
 */
package advise.flow;
