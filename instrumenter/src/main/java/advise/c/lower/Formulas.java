package advise.c.lower;

import advise.c.syntax.Constants;
import advise.c.syntax.Expression;
import advise.model.Expr;
import advise.model.Operator;
import advise.model.Type;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** Folds constants, and keeps how they follow from macros: the source may be built again with other values. */
record Formulas(Sources sources, Geometry geometry) {
    /** Longer expressions keep only their value. */
    private static final int MOST_TOKENS = 200;

    Optional<Expr> constant(Expression expression) {
        OptionalLong value = Constants.fold(expression);
        if (value.isEmpty()) {
            return Optional.empty();
        }
        Expr.Constant plain = ModelTypes.integer(value.getAsLong(), ModelTypes.ofValue(expression));
        return Optional.of(formula(expression)
                .filter(formula -> formula.walk().anyMatch(Formulas::isSymbolic))
                .map(plain::from)
                .orElse(plain));
    }

    /** Whether another build may give the constant another value. */
    boolean followsFromMacros(Expression expression) {
        return constant(expression).filter(Formulas::isSymbolic).isPresent();
    }

    private static boolean isSymbolic(Expr part) {
        return part instanceof Expr.Constant constant && (constant.formula() != null || constant.type() == Type.OTHER);
    }

    private Optional<Expr> formula(Expression expression) {
        if (expression.last() - expression.first() > MOST_TOKENS) {
            return Optional.empty();
        }
        Optional<String> macro = sources.macro(expression.range());
        if (macro.isPresent()) {
            return Optional.of(new Expr.Constant(Type.OTHER, macro.get()));
        }
        Type type = ModelTypes.ofValue(expression);
        if (expression instanceof Expression.Wrapper wrapper) {
            return formula(wrapper.inner())
                    .map(inner -> inner.type() == Type.OTHER
                            ? constant(wrapper.inner()).orElse(inner)
                            : inner);
        } else if (expression instanceof Expression.SizeOf size && !size.alignment()) {
            return geometry.size(size.measured());
        } else if (expression instanceof Expression.Binary binary) {
            return constant(binary.left())
                    .flatMap(left -> constant(binary.right())
                            .map(right -> Arithmetic.apply(
                                    binary.operator(), binary.operationType(), left, right, geometry)));
        } else if (expression instanceof Expression.Cast cast) {
            return constant(cast.operand()).map(operand -> ModelTypes.convert(operand, type));
        }
        List<Expr> operands = expression.operands().stream()
                .flatMap(operand -> constant(operand).stream())
                .toList();
        boolean negates =
                expression instanceof Expression.Unary unary && unary.operator() == Expression.UnaryOperator.MINUS;
        return Optional.of(new Expr.Operation(type, negates ? Operator.NEGATE : Operator.OTHER, operands));
    }
}
