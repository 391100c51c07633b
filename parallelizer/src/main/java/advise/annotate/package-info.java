/** Writes suggested annotations into the user's source, and says what the user vouches for by applying them. */
@NullMarked
package advise.annotate;

import org.jspecify.annotations.NullMarked;
