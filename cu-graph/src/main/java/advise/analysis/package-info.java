/**
 * Whole-program static analysis, which holds for every input. It is sound for programs without undefined behaviour: what
 * it cannot analyse may depend. Pointers come first, then effects, then symbolic traces of regions, then dependences.
 */
package advise.analysis;
