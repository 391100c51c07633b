/**
 * A drop-in C compiler that adds tracing: gcc's command line, the real compiler behind it, and the
 * runtime that it links in. {@link advise.toolchain.TracingCompiler} is the way in.
 */
@NullMarked
package advise.toolchain;

import org.jspecify.annotations.NullMarked;
