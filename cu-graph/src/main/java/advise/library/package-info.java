/**
 * What the C library does to the program's memory and to the world. The facts are a table, the resource {@code
 * libc.txt}; this package reads it. A function without a row is unknown, which is always a safe answer.
 */
@NullMarked
package advise.library;

import org.jspecify.annotations.NullMarked;
