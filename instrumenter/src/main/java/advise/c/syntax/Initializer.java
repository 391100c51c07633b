package advise.c.syntax;

import java.util.List;

/** What follows the {@code =} of a declarator: an expression or a list in braces. */
public sealed interface Initializer extends Node permits Expression, Initializer.Braced {
    /** The expressions in it, at any depth of braces, in order. */
    List<Expression> expressions();

    /** A list with its braces. Designators are constants and lie between the items' ranges. */
    record Braced(TokenRange range, List<Initializer> items) implements Initializer {
        @Override
        public List<Expression> expressions() {
            return items.stream().flatMap(item -> item.expressions().stream()).toList();
        }
    }
}
