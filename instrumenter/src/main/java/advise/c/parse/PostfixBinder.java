package advise.c.parse;

import advise.c.parse.CGrammarParser.NamePrimaryContext;
import advise.c.parse.CGrammarParser.OperandContext;
import advise.c.parse.CGrammarParser.PostfixContext;
import advise.c.parse.CGrammarParser.PostfixUnaryContext;
import advise.c.syntax.Aggregate;
import advise.c.syntax.CType;
import advise.c.syntax.Expression;
import advise.c.syntax.Qualifiers;
import advise.c.syntax.Symbol;
import advise.c.syntax.TokenRange;
import advise.c.syntax.Types;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.Token;

/** Binds what follows an operand: subscripts, calls, members, {@code ++} and {@code --}. */
final class PostfixBinder {
    private final Binder binder;

    PostfixBinder(Binder binder) {
        this.binder = binder;
    }

    Expression bind(PostfixUnaryContext context) {
        List<PostfixContext> postfixes = context.postfix();
        boolean callsUndeclared = !postfixes.isEmpty()
                && postfixes.get(0).start.getType() == CGrammarParser.LeftParen
                && context.primary() instanceof NamePrimaryContext
                && binder.scopes.find(context.start.getText()) == null;
        if (!callsUndeclared) {
            return apply(binder.primaries.visit(context.primary()), postfixes);
        }
        Symbol.Function function = binder.declarations.implicitFunction(context.start);
        return apply(new Expression.Name(Binder.range(context.primary()), function.type(), function), postfixes);
    }

    Expression apply(Expression start, List<PostfixContext> postfixes) {
        Expression expression = start;
        for (PostfixContext postfix : postfixes) {
            binder.descend(1, postfix);
            expression = apply(expression, postfix);
        }
        binder.ascend(postfixes.size());
        return expression;
    }

    private Expression apply(Expression operand, PostfixContext postfix) {
        TokenRange range = new TokenRange(operand.first(), postfix.stop.getTokenIndex());
        String operator = postfix.start.getText();
        return switch (operator) {
            case "(" -> call(range, operand, postfix);
            case ".", "->" -> member(range, operand, operator.equals("->"), postfix.stop);
            case "++", "--" ->
                new Expression.IncDec(range, operand.type().unqualified(), operator.equals("++"), false, operand);
            default -> subscript(range, operand, binder.expressions.bind(postfix.expression()));
        };
    }

    private static Expression subscript(TokenRange range, Expression front, Expression bracketed) {
        if (front.type() instanceof CType.Vector vector) {
            return new Expression.Subscript(range, vector.element().plus(vector.qualifiers()), front, bracketed);
        } else if (front.type().decayed() instanceof CType.Pointer pointer) {
            return new Expression.Subscript(range, pointer.target(), front, bracketed);
        } else if (bracketed.type().decayed() instanceof CType.Pointer pointer) {
            return new Expression.Subscript(range, pointer.target(), bracketed, front);
        }
        return new Expression.Subscript(range, Types.UNKNOWN, front, bracketed);
    }

    private Expression call(TokenRange range, Expression callee, PostfixContext postfix) {
        List<Expression> arguments = new ArrayList<>();
        for (OperandContext argument : postfix.operand()) {
            arguments.add(binder.expressions.bind(argument));
        }
        return new Expression.Call(
                range, resultType(callee, arguments), callee, postfix.start.getTokenIndex(), List.copyOf(arguments));
    }

    private static CType resultType(Expression callee, List<Expression> arguments) {
        if (callee.unwrapped() instanceof Expression.Name name && name.symbol() instanceof DeclaredFunction function) {
            if (function.type().result() instanceof CType.Unknown) {
                return GenericCalls.builtinResult(function.name(), arguments);
            } else if (function.overloads().size() > 1 && function.hasAttribute("overloadable")) {
                return GenericCalls.overloadResult(function.overloads(), arguments);
            }
        }
        return callee.type().decayed() instanceof CType.Pointer pointer
                        && pointer.target() instanceof CType.Function type
                ? type.result()
                : Types.UNKNOWN;
    }

    private static Expression member(TokenRange range, Expression operand, boolean arrow, Token name) {
        CType owner =
                arrow && operand.type().decayed() instanceof CType.Pointer pointer ? pointer.target() : operand.type();
        List<Aggregate.Field> path = new ArrayList<>();
        if (!findPath(owner, name.getText(), path)) {
            throw new NotUnderstood(name.getTokenIndex(), "unknown member '" + name.getText() + "'");
        }
        CType type = path.get(path.size() - 1).type().plus(inherited(owner));
        for (Aggregate.Field anonymous : path.subList(0, path.size() - 1)) {
            type = type.plus(inherited(anonymous.type()));
        }
        return new Expression.Member(range, type, operand, arrow, List.copyOf(path));
    }

    private static Qualifiers inherited(CType owner) {
        return new Qualifiers(owner.qualifiers().isConst(), owner.qualifiers().isVolatile(), false, false);
    }

    private static boolean findPath(CType owner, String name, List<Aggregate.Field> path) {
        if (owner instanceof CType.Struct struct) {
            for (Aggregate.Field field : struct.definition().fields()) {
                if (field.name().equals(name) || (field.isAnonymous() && findPath(field.type(), name, path))) {
                    path.add(0, field);
                    return true;
                }
            }
        }
        return false;
    }
}
