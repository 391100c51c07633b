package advise.c.lower;

import advise.c.syntax.CType;
import advise.c.syntax.Constants;
import advise.c.syntax.Expression;
import advise.c.syntax.Initializer;
import advise.c.syntax.Node;
import advise.c.syntax.Symbol;
import advise.c.syntax.Tokens;
import advise.model.Expr;
import advise.model.Operator;
import advise.model.Type;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Lowers expressions. What assigns is emitted at once, and the rest is returned as a tree. */
final class Values {
    static final Expr NOTHING = new Expr.Constant(Type.VOID, "");

    private static final int MOST_TOKENS = 32;

    private final Body body;
    private int operators;

    Values(Body body) {
        this.body = body;
    }

    Expr value(Expression wrapped) {
        Expression expression = body.unwrap(wrapped);
        Type type = ModelTypes.ofValue(expression);
        Optional<Expr> constant = isVarying(expression)
                ? Optional.empty()
                : body.geometry.formulas().constant(expression);
        if (constant.isPresent()) {
            return constant.get();
        }
        return expression.isLvalue() ? ofLvalue(expression) : ofRvalue(expression, type);
    }

    Expr valueAs(Expression expression, CType type) {
        return ModelTypes.convert(value(expression), expression.type(), type);
    }

    /** Lowers an expression whose value is not used; it is {@code discarded} if its type does not matter either. */
    void effect(Expression wrapped, boolean discarded) {
        Expression expression = body.unwrap(wrapped);
        if (expression instanceof Expression.Assignment || expression instanceof Expression.IncDec) {
            body.stores.effect(expression, discarded);
        } else if (expression instanceof Expression.Comma comma) {
            effect(comma.left(), true);
            effect(comma.right(), discarded);
        } else if (expression instanceof Expression.Cast cast && cast.type() instanceof CType.VoidType) {
            effect(cast.operand(), true);
        } else if (expression instanceof Expression.StatementExpression block) {
            body.statements.within(block, last -> {
                effect(last, discarded);
                return NOTHING;
            });
        } else if (Choices.needsBlocks(expression)) {
            body.choices.effect(expression);
        } else {
            body.evaluate(value(expression));
        }
    }

    /** Evaluates the lengths in a type. An operand of {@code sizeof} or {@code typeof} is found, but not loaded. */
    void sizes(List<Expression> sizes) {
        for (Expression size : sizes) {
            Expr kept = body.keep(size(size), size.first());
            body.declarations.addLength(kept);
            body.geometry.measured(size, kept);
        }
    }

    /** The values in an initializer, as one. */
    Expr gathered(Initializer initializer, CType type) {
        List<Expression> items = initializer.expressions();
        if (items.size() == 1
                && (type.isScalar() || (initializer instanceof Expression && !(type instanceof CType.Array)))) {
            return valueAs(items.get(0), type);
        }
        List<Expr> varying = items.stream()
                .map(item -> item.unwrapped() instanceof Expression.CompoundLiteral literal
                                && type instanceof CType.Array
                                && item == initializer
                        ? gathered(literal.initializer(), type)
                        : value(item))
                .filter(item -> !(item instanceof Expr.Constant))
                .toList();
        return varying.isEmpty()
                ? new Expr.Constant(ModelTypes.of(type), text(initializer))
                : computed(initializer, ModelTypes.of(type), varying);
    }

    /** Lowers the operands of an operator, from which gcc would hoist the left side of a comma. */
    Expr asOperands(Supplier<Expr> lowering) {
        operators++;
        Expr result = lowering.get();
        operators--;
        return result;
    }

    boolean isInOperand() {
        return operators > 0;
    }

    Expr constant(Expression expression) {
        return new Expr.Constant(ModelTypes.ofValue(expression), text(expression));
    }

    /** Some function of the operands. Its source is one more of them, so that different functions are never equal. */
    Expr computed(Node source, Type type, List<Expr> operands) {
        Expr which = new Expr.Constant(Type.OTHER, text(source));
        return new Expr.Operation(
                type,
                Operator.OTHER,
                Stream.concat(operands.stream(), Stream.of(which)).toList());
    }

    private String text(Node node) {
        return node.last() - node.first() < MOST_TOKENS
                ? Tokens.readable(body.tokens.spelling(node.range()))
                : "tokens " + node.first() + " to " + node.last();
    }

    /** Folding starts on the left, and would descend a long sum once for each of its terms. */
    private static boolean isVarying(Expression expression) {
        return expression instanceof Expression.Binary binary
                && !binary.operator().isLogical()
                && Constants.fold(binary.right()).isEmpty();
    }

    private Expr ofLvalue(Expression lvalue) {
        if (lvalue instanceof Expression.StringLiteral) {
            return constant(lvalue);
        } else if (lvalue.type() instanceof CType.Array || lvalue.type() instanceof CType.VaList) {
            return body.locations.locate(lvalue).where();
        } else if (lvalue instanceof Expression.CompoundLiteral literal) {
            sizes(literal.typeName().sizes());
            return gathered(literal.initializer(), literal.type());
        }
        return isMemberOfLiteral(lvalue) ? other(lvalue, ModelTypes.ofValue(lvalue)) : body.locations.load(lvalue);
    }

    /** A literal that is only read needs no object, which macros for complex numbers would make by the dozen. */
    private static boolean isMemberOfLiteral(Expression lvalue) {
        return lvalue instanceof Expression.Member member
                && !member.arrow()
                && (member.operand().unwrapped() instanceof Expression.CompoundLiteral
                        || isMemberOfLiteral(member.operand().unwrapped()));
    }

    private Expr ofRvalue(Expression expression, Type type) {
        if (expression instanceof Expression.Assignment || expression instanceof Expression.IncDec) {
            return body.stores.value(expression);
        } else if (expression instanceof Expression.Conditional
                || (expression instanceof Expression.Binary logical
                        && logical.operator().isLogical())) {
            return body.choices.value(expression);
        } else if (expression instanceof Expression.Binary binary) {
            return asOperands(() -> binary(binary));
        } else if (expression instanceof Expression.Call call) {
            return body.calls.value(call);
        } else if (expression instanceof Expression.Cast cast) {
            return cast(cast);
        } else if (expression instanceof Expression.Unary unary) {
            return unary(unary, type);
        } else if (expression instanceof Expression.AddressOf address) {
            Expr where = body.locations.locate(address.operand()).where();
            return address.operand().type() instanceof CType.Array
                    ? ModelTypes.operation(type, Operator.CONVERT, where)
                    : where;
        } else if (expression instanceof Expression.Dereference function) {
            return ModelTypes.convert(value(function.operand()), type);
        } else if (expression instanceof Expression.Comma comma) {
            effect(comma.left(), true);
            return value(comma.right());
        } else if (expression instanceof Expression.StatementExpression block) {
            return body.statements.within(block, this::value);
        } else if (expression instanceof Expression.VaArg next) {
            return ModelTypes.operation(type, Operator.OTHER, body.stores.advance(next.operand()), Expr.Constant.REST);
        }
        return other(expression, type);
    }

    /** Constants, and what the model has no operator for: parts of values, sizes that vary. */
    private Expr other(Expression expression, Type type) {
        if (expression instanceof Expression.SizeOf size && size.measured().hasVariableSize()) {
            sizes(size.operands());
            return computed(size, type, body.declarations.lengths());
        } else if (expression instanceof Expression.SizeOf size && !size.alignment()) {
            var plain = new Expr.Constant(type, text(size));
            return body.geometry.size(size.measured()).map(plain::from).orElse(plain);
        } else if (expression instanceof Expression.Name name && name.symbol() instanceof Symbol.Function function) {
            return body.file.addressOf(function);
        } else if (expression.operands().isEmpty()) {
            return constant(expression);
        }
        if (expression.type() instanceof CType.Array) {
            body.outlives(expression.last());
        }
        return computed(
                expression,
                type,
                expression.operands().stream().map(this::value).toList());
    }

    private Expr size(Expression operand) {
        return operand.isLvalue() && operand.type().isVariablyModified()
                ? body.locations.locate(operand).where()
                : value(operand);
    }

    private Expr cast(Expression.Cast cast) {
        sizes(cast.typeName().sizes());
        if (cast.type() instanceof CType.VoidType && Choices.emits(cast.operand())) {
            effect(cast.operand(), true);
            return NOTHING;
        }
        return valueAs(cast.operand(), cast.type());
    }

    private Expr unary(Expression.Unary unary, Type type) {
        Expr operand = value(unary.operand());
        return switch (unary.operator()) {
            case PLUS -> ModelTypes.convert(operand, type);
            case MINUS -> ModelTypes.operation(type, Operator.NEGATE, ModelTypes.convert(operand, type));
            case COMPLEMENT -> ModelTypes.operation(type, Operator.COMPLEMENT, ModelTypes.convert(operand, type));
            case NOT -> ModelTypes.operation(type, Operator.NOT, operand);
        };
    }

    private Expr binary(Expression.Binary binary) {
        Expr left = value(binary.left());
        Optional<Expression.Name> late =
                body.file.input.syntax.clang() ? Optional.empty() : GccOrder.loadedLate(binary);
        Optional<Probe.Touch> load = late.flatMap(body::withdrawLoad);
        Expr right = value(binary.right());
        load.ifPresent(touch -> body.probe(new Probe.LateLoad(late.orElseThrow(), touch.read(), binary.right())));
        Expr result = Arithmetic.apply(binary.operator(), binary.operationType(), left, right, body.geometry);
        return ModelTypes.convert(result, ModelTypes.ofValue(binary));
    }
}
