/** Access to the C sources of the native runtime, which are resources in this package. */
@NullMarked
package advise.runtime;

import org.jspecify.annotations.NullMarked;
