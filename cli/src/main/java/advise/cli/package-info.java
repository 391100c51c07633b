/** The {@code advise} command: arguments, wiring and exit statuses. It holds no analysis. */
@NullMarked
package advise.cli;

import org.jspecify.annotations.NullMarked;
