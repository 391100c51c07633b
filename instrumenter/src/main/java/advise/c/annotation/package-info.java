/**
 * Finds the annotations of {@code advise.h} in a parsed file, and tells which of them are misplaced or malformed. The
 * header turns statements into calls of reserved names, and all others into attributes.
 */
@NullMarked
package advise.c.annotation;

import org.jspecify.annotations.NullMarked;
