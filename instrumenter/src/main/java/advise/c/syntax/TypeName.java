package advise.c.syntax;

import java.util.List;

/**
 * A type written inside an expression, without the parentheses around it.
 *
 * @param sizes what is evaluated to form it: lengths of variable-length arrays and variably modified {@code typeof}
 *     operands
 */
public record TypeName(TokenRange range, CType type, List<Expression> sizes) implements Node {}
