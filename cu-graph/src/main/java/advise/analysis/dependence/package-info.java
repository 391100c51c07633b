/** Questions about the accesses of a trace: whether two may meet, whether a read is fed from within, and what is read later. */
package advise.analysis.dependence;
