package advise.c.parse;

import advise.c.parse.CGrammarParser.AssignmentOperandContext;
import advise.c.parse.CGrammarParser.BinaryOperandContext;
import advise.c.parse.CGrammarParser.CastContext;
import advise.c.parse.CGrammarParser.CastOperandContext;
import advise.c.parse.CGrammarParser.ConditionalOperandContext;
import advise.c.parse.CGrammarParser.ExpressionContext;
import advise.c.parse.CGrammarParser.LabelUnaryContext;
import advise.c.parse.CGrammarParser.LiteralRestContext;
import advise.c.parse.CGrammarParser.OperandContext;
import advise.c.parse.CGrammarParser.PostfixUnaryContext;
import advise.c.parse.CGrammarParser.PrefixUnaryContext;
import advise.c.parse.CGrammarParser.SizeofUnaryContext;
import advise.c.parse.CGrammarParser.UnaryContext;
import advise.c.syntax.BinaryOperator;
import advise.c.syntax.CType;
import advise.c.syntax.Expression;
import advise.c.syntax.Expression.UnaryOperator;
import advise.c.syntax.Initializer;
import advise.c.syntax.TokenRange;
import advise.c.syntax.TypeName;
import advise.c.syntax.Types;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.antlr.v4.runtime.Token;

/** Binds the infix and prefix operators and casts; {@link Conversions} has the rules for their types. */
final class ExpressionBinder {
    private static final Map<String, BinaryOperator> OPERATORS = new HashMap<>();

    static {
        for (BinaryOperator operator : BinaryOperator.values()) {
            OPERATORS.put(operator.spelling(), operator);
        }
    }

    private final Binder binder;

    ExpressionBinder(Binder binder) {
        this.binder = binder;
    }

    Expression bind(ExpressionContext context) {
        List<OperandContext> operands = context.operand();
        binder.descend(operands.size() - 1, context);
        Expression left = bind(operands.get(0));
        for (OperandContext operand : operands.subList(1, operands.size())) {
            Expression right = bind(operand);
            left = new Expression.Comma(
                    left.range().through(right.range()), right.type().decayed(), left, right);
        }
        binder.ascend(operands.size() - 1);
        return left;
    }

    Expression bind(OperandContext context) {
        if (context instanceof CastOperandContext operand) {
            return cast(operand.cast());
        }
        binder.descend(1, context);
        Expression expression;
        if (context instanceof BinaryOperandContext binary) {
            expression = binary(binary);
        } else if (context instanceof AssignmentOperandContext assignment) {
            expression = assignment(assignment);
        } else {
            expression = conditional((ConditionalOperandContext) context);
        }
        binder.ascend(1);
        return expression;
    }

    private Expression binary(BinaryOperandContext context) {
        Expression left = bind(context.operand(0));
        Expression right = bind(context.operand(1));
        BinaryOperator operator = Objects.requireNonNull(OPERATORS.get(context.op.getText()));
        CType operation = Conversions.operationType(operator, left, right);
        CType type = Conversions.resultType(operator, operation, left, right);
        return new Expression.Binary(
                Binder.range(context), type, operator, context.op.getTokenIndex(), left, right, operation);
    }

    private Expression assignment(AssignmentOperandContext context) {
        Expression left = bind(context.operand(0));
        Expression right = bind(context.operand(1));
        String spelling = context.op.getText();
        BinaryOperator operator = OPERATORS.get(spelling.substring(0, spelling.length() - 1));
        CType type = left.type().unqualified();
        return new Expression.Assignment(
                Binder.range(context),
                type,
                Optional.ofNullable(operator),
                context.op.getTokenIndex(),
                left,
                right,
                operator == null ? type : Conversions.operationType(operator, left, right));
    }

    private Expression conditional(ConditionalOperandContext context) {
        Expression condition = bind(context.operand(0));
        Optional<Expression> then =
                context.expression() == null ? Optional.empty() : Optional.of(bind(context.expression()));
        Expression otherwise = bind(context.operand(1));
        CType type = Conversions.conditionalType(then.orElse(condition), otherwise);
        return new Expression.Conditional(Binder.range(context), type, condition, then, otherwise);
    }

    private Expression cast(CastContext context) {
        if (context.unary() != null) {
            return unary(context.unary());
        }
        binder.descend(1, context);
        TypeName typeName = binder.declarators.typeName(context.typeName());
        Expression expression = context.cast() == null
                ? compoundLiteral(context.start, typeName, context.literalRest())
                : new Expression.Cast(
                        Binder.range(context), typeName.type().unqualified(), typeName, cast(context.cast()));
        binder.ascend(1);
        return expression;
    }

    private Expression compoundLiteral(Token open, TypeName typeName, LiteralRestContext rest) {
        InitializerBinder.Bound<Initializer.Braced> bound = binder.initializers.bind(rest.braced(), typeName.type());
        TokenRange range =
                new TokenRange(open.getTokenIndex(), bound.initializer().last());
        return binder.postfixes.apply(
                new Expression.CompoundLiteral(range, bound.type(), typeName, bound.initializer()), rest.postfix());
    }

    private Expression unary(UnaryContext context) {
        binder.descend(1, context);
        Expression expression;
        if (context instanceof PostfixUnaryContext postfix) {
            expression = binder.postfixes.bind(postfix);
        } else if (context instanceof PrefixUnaryContext prefix) {
            expression = prefix(prefix.op.getText(), Binder.range(context), cast(prefix.cast()));
        } else if (context instanceof SizeofUnaryContext sizeof) {
            expression = sizeof(sizeof);
        } else {
            expression = new Expression.LabelAddress(
                    Binder.range(context), binder.scopes.label(((LabelUnaryContext) context).name().start));
        }
        binder.ascend(1);
        return expression;
    }

    private static Expression prefix(String operator, TokenRange range, Expression operand) {
        CType type = operand.type();
        return switch (operator) {
            case "++", "--" -> new Expression.IncDec(range, type.unqualified(), operator.equals("++"), true, operand);
            case "&" -> new Expression.AddressOf(range, type.pointer(), operand);
            case "*" ->
                new Expression.Dereference(
                        range,
                        type.decayed() instanceof CType.Pointer pointer ? pointer.target() : Types.UNKNOWN,
                        operand);
            case "+" -> new Expression.Unary(range, Conversions.promoted(operand), UnaryOperator.PLUS, operand);
            case "-" -> new Expression.Unary(range, Conversions.promoted(operand), UnaryOperator.MINUS, operand);
            case "~" -> new Expression.Unary(range, Conversions.promoted(operand), UnaryOperator.COMPLEMENT, operand);
            case "!" -> new Expression.Unary(range, Conversions.truthType(type), UnaryOperator.NOT, operand);
            default ->
                new Expression.ComplexPart(
                        range,
                        type instanceof CType.Complex complex ? complex.part().plus(type.qualifiers()) : type,
                        operator.startsWith("__imag"),
                        operand);
        };
    }

    private Expression sizeof(SizeofUnaryContext context) {
        TokenRange range = Binder.range(context);
        boolean alignment = context.op.getType() == CGrammarParser.Alignof;
        if (context.typeName() == null) {
            return sizeof(range, alignment, unary(context.unary()));
        }
        TypeName typeName = binder.declarators.typeName(context.typeName());
        if (context.literalRest() != null) {
            return sizeof(range, alignment, compoundLiteral(context.open, typeName, context.literalRest()));
        }
        boolean evaluated = !alignment && typeName.type().hasVariableSize();
        return new Expression.SizeOf(range, alignment, typeName.type(), evaluated ? typeName.sizes() : List.of());
    }

    private static Expression sizeof(TokenRange range, boolean alignment, Expression operand) {
        boolean evaluated = !alignment && operand.type().hasVariableSize();
        return new Expression.SizeOf(range, alignment, operand.type(), evaluated ? List.of(operand) : List.of());
    }
}
