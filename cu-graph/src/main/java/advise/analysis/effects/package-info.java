/** What code may read, write and do, in terms of abstract objects: for a step, a call, and a function with all that it calls. */
package advise.analysis.effects;
