/**
 * Turns a class into its {@link advise.model.Unit}, starting at {@link advise.jvm.lower.ClassLowering}.
 *
 * <p>Each method's bytecode is run symbolically, with expressions on the operand stack, and the branches of {@code &&},
 * {@code ||} and {@code ?:} are then folded back into expressions. Whatever the traced code must report becomes a {@link
 * advise.jvm.lower.Probe}, so the model and the events of a run cannot drift apart.
 */
package advise.jvm.lower;
