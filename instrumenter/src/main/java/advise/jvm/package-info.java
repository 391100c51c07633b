/**
 * The Java front end: an agent that turns each class, as it loads, into a {@link advise.model.Unit} and traced bytecode.
 *
 * <p>Only {@code advise.jvm.boot} and its subpackages are visible to the program. All else, ASM and Jackson too, lives
 * in a class loader of its own.
 */
package advise.jvm;
