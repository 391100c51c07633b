package advise.c.lower;

import advise.c.syntax.Constants;
import advise.c.syntax.Expression;
import advise.c.syntax.Symbol;
import advise.model.Expr;
import advise.model.Operator;
import advise.model.Type;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;

/** Folds constants, and keeps how they follow from macros: the source may be built again with other values. */
final class Formulas {
    /** Of a longer expression it is only kept whether macros have a part in it. */
    private static final int MOST_TOKENS = 200;

    /** The same for the formula of an enumerator. */
    private static final int MOST_PARTS = 50;

    private final MacroConstants macros;
    private final Geometry geometry;
    private final Map<Symbol.Enumerator, Optional<Expr>> enumerators = new HashMap<>();

    Formulas(Sources sources, Geometry geometry) {
        macros = sources.macros();
        this.geometry = geometry;
    }

    Optional<Expr> constant(Expression expression) {
        OptionalLong value = Constants.fold(expression);
        if (value.isEmpty() || skipsCode(expression)) {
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

    /** As {@code DEBUG && check(x)} does, which is a constant only in this build. */
    private boolean skipsCode(Expression constant) {
        List<Expression> operands = constant.operands();
        for (Expression operand : operands) {
            if (Constants.fold(operand).isEmpty() ? followsFromMacros(operands.get(0)) : skipsCode(operand)) {
                return true;
            }
        }
        return false;
    }

    private static boolean isSymbolic(Expr part) {
        return part instanceof Expr.Constant constant && (constant.formula() != null || constant.type() == Type.OTHER);
    }

    private Optional<Expr> formula(Expression expression) {
        Optional<Expr.Constant> macro = macros.of(expression.range());
        if (macro.isPresent()) {
            return Optional.of(macro.get());
        } else if (expression.last() - expression.first() > MOST_TOKENS) {
            boolean symbolic = Trees.any(
                    expression,
                    node -> node instanceof Expression leaf && leaf.operands().isEmpty() && followsFromMacros(leaf));
            return symbolic ? Optional.of(macros.piece(expression.first())) : Optional.empty();
        }
        Type type = ModelTypes.ofValue(expression);
        if (expression instanceof Expression.Wrapper wrapper) {
            return formula(wrapper.inner())
                    .map(inner -> inner.type() == Type.OTHER
                            ? constant(wrapper.inner()).orElse(inner)
                            : inner);
        } else if (expression instanceof Expression.Name name && name.symbol() instanceof Symbol.Enumerator constant) {
            return enumerator(constant)
                    .map(sum -> isAsAtHome(sum, constant, name) ? sum : macros.piece(constant.token()));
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

    /** Nothing unless it follows from macros. */
    private Optional<Expr> enumerator(Symbol.Enumerator constant) {
        if (!enumerators.containsKey(constant)) {
            Type type = ModelTypes.of(constant.type());
            Optional<Expr> sum = constant.base()
                    .flatMap(this::constant)
                    .filter(Formulas::isSymbolic)
                    .map(base -> ModelTypes.operation(
                            type,
                            Operator.ADD,
                            ModelTypes.convert(base, type),
                            ModelTypes.integer(
                                    constant.value().orElseThrow()
                                            - Constants.fold(constant.base().orElseThrow())
                                                    .orElseThrow(),
                                    type)));
            enumerators.put(
                    constant,
                    sum.map(found -> parts(found).count() > MOST_PARTS ? macros.piece(constant.token()) : found));
        }
        return enumerators.get(constant);
    }

    /** Whether the macros in an enumerator's formula still mean the same where it is used. */
    private boolean isAsAtHome(Expr formula, Symbol.Enumerator constant, Expression use) {
        return parts(formula)
                .allMatch(part -> !(part instanceof Expr.Constant name && name.type() == Type.OTHER)
                        || macros.isSameAt(name.text(), constant.token(), use.first()));
    }

    private static Stream<Expr> parts(Expr formula) {
        return formula.walk()
                .flatMap(part -> part instanceof Expr.Constant constant && constant.formula() != null
                        ? parts(constant.formula())
                        : Stream.of(part));
    }
}
