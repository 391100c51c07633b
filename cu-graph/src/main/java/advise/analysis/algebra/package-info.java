/** Polynomials over unknown integers, and a prover that shows that some inequalities between them cannot all hold. */
package advise.analysis.algebra;
