package advise.c.parse;

import advise.c.parse.CGrammarParser.AssociationContext;
import advise.c.parse.CGrammarParser.ChoosePrimaryContext;
import advise.c.parse.CGrammarParser.CompatiblePrimaryContext;
import advise.c.parse.CGrammarParser.ConstantPrimaryContext;
import advise.c.parse.CGrammarParser.ConversionPrimaryContext;
import advise.c.parse.CGrammarParser.GenericPrimaryContext;
import advise.c.parse.CGrammarParser.NamePrimaryContext;
import advise.c.parse.CGrammarParser.OffsetofPrimaryContext;
import advise.c.parse.CGrammarParser.ParenthesizedPrimaryContext;
import advise.c.parse.CGrammarParser.PostfixContext;
import advise.c.parse.CGrammarParser.StringPrimaryContext;
import advise.c.parse.CGrammarParser.TypeNameContext;
import advise.c.parse.CGrammarParser.VaArgPrimaryContext;
import advise.c.syntax.CType;
import advise.c.syntax.Constants;
import advise.c.syntax.Expression;
import advise.c.syntax.Qualifiers;
import advise.c.syntax.Statement;
import advise.c.syntax.Symbol;
import advise.c.syntax.TokenRange;
import advise.c.syntax.TypeName;
import advise.c.syntax.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.TerminalNode;

/** Binds names, literals, parentheses, and the builtins that have a syntax of their own. */
final class PrimaryBinder extends CGrammarBaseVisitor<Expression> {
    private static final Set<String> FUNCTION_NAMES = Set.of("__func__", "__FUNCTION__", "__PRETTY_FUNCTION__");

    private final Binder binder;

    PrimaryBinder(Binder binder) {
        this.binder = binder;
    }

    @Override
    public Expression visitNamePrimary(NamePrimaryContext context) {
        TokenRange range = Binder.range(context);
        String name = context.start.getText();
        Symbol symbol = binder.scopes.find(name);
        if (symbol == null && binder.scopes.findLinked(name) instanceof DeclaredFunction implicit) {
            symbol = implicit;
        }
        if (symbol instanceof Symbol.Entity entity) {
            return new Expression.Name(range, entity.type(), entity);
        } else if (symbol instanceof Symbol.Enumerator enumerator) {
            return new Expression.Name(range, enumerator.type(), enumerator);
        } else if (FUNCTION_NAMES.contains(name)) {
            return functionName(range, name);
        }
        throw new NotUnderstood(range.first(), "unknown name '" + name + "'");
    }

    private Expression functionName(TokenRange range, String spelling) {
        String name = binder.scopes.functionName();
        boolean signature = spelling.equals("__PRETTY_FUNCTION__") && binder.dialect.has(Dialect.Trait.CLANG);
        CType type = new CType.Array(
                binder.dialect.plainChar().with(Qualifiers.CONST),
                CType.Extent.FIXED,
                signature ? OptionalLong.empty() : OptionalLong.of(name.length() + 1L));
        return new Expression.StringLiteral(range, type, name);
    }

    @Override
    public Expression visitConstantPrimary(ConstantPrimaryContext context) {
        TokenRange range = Binder.range(context);
        String text = context.start.getText();
        return switch (context.start.getType()) {
            case CGrammarParser.Number -> Numbers.literal(range, text);
            case CGrammarParser.Character -> Literals.character(range, text, binder.dialect);
            default ->
                text.equals("nullptr")
                        ? new Expression.Literal(range, Types.VOID.pointer(), OptionalLong.empty())
                        : new Expression.Literal(range, Types.BOOL, OptionalLong.of(text.equals("true") ? 1 : 0));
        };
    }

    @Override
    public Expression visitStringPrimary(StringPrimaryContext context) {
        List<Token> pieces = new ArrayList<>();
        for (TerminalNode piece : context.StringLiteral()) {
            pieces.add(piece.getSymbol());
        }
        return Literals.string(Binder.range(context), pieces, binder.dialect);
    }

    @Override
    public Expression visitParenthesizedPrimary(ParenthesizedPrimaryContext context) {
        if (context.block() == null) {
            Expression inner = binder.expressions.bind(context.expression());
            return new Expression.Parenthesized(Binder.range(context), inner.type(), inner);
        }
        Statement.Compound body = binder.statements.block(context.block(), Binder.range(context.block()));
        return new Expression.StatementExpression(Binder.range(context), valueType(body.items()), body);
    }

    private static CType valueType(List<Statement> items) {
        int last = items.size() - 1;
        while (last > 0 && items.get(last) instanceof Statement.Empty) {
            last--;
        }
        Statement statement = last < 0 ? null : items.get(last);
        while (statement instanceof Statement.Labeled labeled) {
            statement = labeled.body();
        }
        return statement instanceof Statement.ExpressionStatement value
                ? value.expression().type().decayed()
                : Types.VOID;
    }

    @Override
    public Expression visitGenericPrimary(GenericPrimaryContext context) {
        Expression control = binder.expressions.bind(context.operand());
        List<Expression> arms = new ArrayList<>();
        Expression matching = null;
        Expression fallback = null;
        Expression possible = null;
        for (AssociationContext association : context.association()) {
            Expression arm = binder.expressions.bind(association.operand());
            arms.add(arm);
            if (association.typeName() == null) {
                fallback = arm;
                continue;
            }
            Compatibility.Answer answer = Compatibility.of(control.type().decayed(), type(association.typeName()));
            matching = answer == Compatibility.Answer.YES ? arm : matching;
            possible = possible == null && answer == Compatibility.Answer.UNSURE ? arm : possible;
        }
        boolean guessed = matching == null && possible != null;
        Expression chosen = matching != null ? matching : guessed ? possible : fallback;
        if (chosen == null || (guessed && control.type() instanceof CType.Unknown)) {
            throw new NotUnderstood(context.start.getTokenIndex(), "cannot tell which arm _Generic selects");
        }
        return new Expression.Selection(
                Binder.range(context), chosen.type(), control, List.copyOf(arms), chosen, guessed);
    }

    @Override
    public Expression visitChoosePrimary(ChoosePrimaryContext context) {
        Expression control = binder.expressions.bind(context.operand(0));
        List<Expression> arms =
                List.of(binder.expressions.bind(context.operand(1)), binder.expressions.bind(context.operand(2)));
        OptionalLong known = Constants.fold(control);
        OptionalLong value = known.isPresent() ? known : Constants.guess(control);
        if (value.isEmpty()) {
            throw new NotUnderstood(control.first(), "cannot tell which arm __builtin_choose_expr selects");
        }
        Expression chosen = arms.get(value.getAsLong() == 0 ? 1 : 0);
        return new Expression.Selection(Binder.range(context), chosen.type(), control, arms, chosen, known.isEmpty());
    }

    @Override
    public Expression visitVaArgPrimary(VaArgPrimaryContext context) {
        Expression list = binder.expressions.bind(context.operand());
        TypeName typeName = binder.declarators.typeName(context.typeName());
        return new Expression.VaArg(Binder.range(context), typeName.type().unqualified(), list, typeName);
    }

    @Override
    public Expression visitOffsetofPrimary(OffsetofPrimaryContext context) {
        // The type may define a tag that later code uses.
        binder.declarators.typeName(context.typeName());
        List<Expression> subscripts = new ArrayList<>();
        for (PostfixContext step : context.postfix()) {
            if (step.expression() != null) {
                subscripts.add(binder.expressions.bind(step.expression()));
            }
        }
        return new Expression.OffsetOf(Binder.range(context), List.copyOf(subscripts));
    }

    @Override
    public Expression visitCompatiblePrimary(CompatiblePrimaryContext context) {
        Compatibility.Answer answer = Compatibility.of(
                type(context.typeName(0)).unqualified(),
                type(context.typeName(1)).unqualified());
        OptionalLong value = switch (answer) {
            case YES -> OptionalLong.of(1);
            case NO -> OptionalLong.of(0);
            case UNSURE -> OptionalLong.empty();
        };
        return new Expression.TypeQuery(Binder.range(context), value);
    }

    @Override
    public Expression visitConversionPrimary(ConversionPrimaryContext context) {
        Expression operand = binder.expressions.bind(context.operand());
        TypeName typeName = binder.declarators.typeName(context.typeName());
        return new Expression.Cast(Binder.range(context), typeName.type().unqualified(), typeName, operand);
    }

    private CType type(TypeNameContext context) {
        return binder.declarators.typeName(context).type();
    }
}
