/**
 * Suggests annotations. The static graph of a loop has dependences that no run showed; where one of them is all that
 * orders two pieces, and the data was dead in every run, a KILL is worth the user's look. Workspaces, commutative
 * functions and contracts are suggested where they remove what blocks a loop.
 */
@NullMarked
package advise.advisor.suggest;

import org.jspecify.annotations.NullMarked;
