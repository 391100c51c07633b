/**
 * The hooks that traced bytecode calls, and the events that they send to the native runtime.
 *
 * <p>Each hook takes the frame that its method got on entry: the depth of the call, or 0 on a thread that is not traced.
 * So only one thread ever touches the state here.
 */
package advise.jvm.boot.events;
