/** Inserts the calls of the hooks into bytecode, where {@link advise.jvm.lower.Probe}s and the loops of a method ask for them. */
package advise.jvm.trace;
