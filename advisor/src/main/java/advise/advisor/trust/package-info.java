/**
 * Holds the program's annotations against the runs, and applies those that stand. The rest of the advisor sees only the
 * profile that results: it has no refuted annotation, and none of the dependences that trusted ones excuse.
 */
@NullMarked
package advise.advisor.trust;

import org.jspecify.annotations.NullMarked;
