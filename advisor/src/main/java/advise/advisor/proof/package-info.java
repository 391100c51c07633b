/**
 * Finds the evidence for what the runs suggested. The verdict, with its roles, stages or tasks, is a claim about every
 * input; each part of it that the static analysis cannot confirm becomes a doubt, and where it can, a guard.
 */
package advise.advisor.proof;
