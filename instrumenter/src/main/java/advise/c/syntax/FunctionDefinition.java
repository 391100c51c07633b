package advise.c.syntax;

import java.util.List;

/**
 * A function with its body. The range starts with the attributes in front of it.
 *
 * @param parameters in order; one without a name has a symbol whose name is empty
 * @param registers the tokens of the keywords that put its parameters in registers
 * @param parameterSizes the lengths of variable-length arrays in the parameters, which are evaluated on entry
 */
public record FunctionDefinition(
        TokenRange range,
        Symbol.Function symbol,
        List<Symbol.Variable> parameters,
        List<Integer> registers,
        List<Expression> parameterSizes,
        Statement.Compound body)
        implements Node {}
