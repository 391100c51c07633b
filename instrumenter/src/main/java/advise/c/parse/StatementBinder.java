package advise.c.parse;

import advise.c.parse.CGrammarParser.AsmItemContext;
import advise.c.parse.CGrammarParser.AsmSectionContext;
import advise.c.parse.CGrammarParser.AsmStatementContext;
import advise.c.parse.CGrammarParser.BlockContext;
import advise.c.parse.CGrammarParser.BlockStatementContext;
import advise.c.parse.CGrammarParser.BodyContext;
import advise.c.parse.CGrammarParser.BreakStatementContext;
import advise.c.parse.CGrammarParser.ContinueStatementContext;
import advise.c.parse.CGrammarParser.DeclarationContext;
import advise.c.parse.CGrammarParser.DeclaredContext;
import advise.c.parse.CGrammarParser.DoStatementContext;
import advise.c.parse.CGrammarParser.ExpressionContext;
import advise.c.parse.CGrammarParser.ForStatementContext;
import advise.c.parse.CGrammarParser.GotoStatementContext;
import advise.c.parse.CGrammarParser.IfStatementContext;
import advise.c.parse.CGrammarParser.LabelContext;
import advise.c.parse.CGrammarParser.LocalLabelsContext;
import advise.c.parse.CGrammarParser.NameContext;
import advise.c.parse.CGrammarParser.ReturnStatementContext;
import advise.c.parse.CGrammarParser.SimpleContext;
import advise.c.parse.CGrammarParser.SimpleStatementContext;
import advise.c.parse.CGrammarParser.SwitchStatementContext;
import advise.c.parse.CGrammarParser.WhileStatementContext;
import advise.c.syntax.Attribute;
import advise.c.syntax.Expression;
import advise.c.syntax.Statement;
import advise.c.syntax.Symbol;
import advise.c.syntax.Token;
import advise.c.syntax.TokenRange;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/** Binds statements. The grammar lists labels beside statements; here each label takes what follows as its body. */
final class StatementBinder {
    private final Binder binder;

    StatementBinder(Binder binder) {
        this.binder = binder;
    }

    Statement.Compound block(BlockContext context, TokenRange range) {
        binder.scopes.open();
        int opening = context.start.getTokenIndex();
        List<LocalLabelsContext> declarations = context.localLabels();
        for (LocalLabelsContext declaration : declarations) {
            for (NameContext name : declaration.name()) {
                binder.scopes.declareLocalLabel(name.start);
            }
            opening = declaration.stop.getTokenIndex();
        }
        List<ParserRuleContext> children = context.getRuleContexts(ParserRuleContext.class);
        Iterator<ParserRuleContext> rest = children.listIterator(declarations.size());
        List<Statement> items = new ArrayList<>();
        while (rest.hasNext()) {
            items.add(next(rest, opening));
        }
        binder.scopes.close();
        return new Statement.Compound(range, opening, List.copyOf(items));
    }

    private Statement body(BodyContext context) {
        return next(context.getRuleContexts(ParserRuleContext.class).iterator(), 0);
    }

    /** The next item with its labels; its range starts past the token {@code after}. */
    private Statement next(Iterator<ParserRuleContext> rest, int after) {
        if (!rest.hasNext()) {
            return new Statement.Empty(new TokenRange(after + 1, after));
        }
        ParserRuleContext context = rest.next();
        TokenRange whole = binder.rangeWithLeading(context);
        TokenRange range = new TokenRange(Math.max(whole.first(), after + 1), whole.last());
        binder.descend(1, context);
        Statement statement =
                context instanceof LabelContext label ? labeled(label, range, rest) : item(context, range);
        binder.ascend(1);
        return statement;
    }

    private Statement labeled(LabelContext label, TokenRange head, Iterator<ParserRuleContext> rest) {
        if (label.name() != null) {
            Symbol.Label symbol = binder.scopes.label(label.start);
            int colon = endOfLabelAttributes(head.last());
            Statement body = next(rest, colon);
            return new Statement.Label(head.through(body.range()), symbol, colon, body);
        } else if (label.Default() != null) {
            Statement body = next(rest, head.last());
            return new Statement.Default(head.through(body.range()), head.last(), body);
        }
        Expression low = binder.expressions.bind(label.operand(0));
        Optional<Expression> high =
                label.operand(1) == null ? Optional.empty() : Optional.of(binder.expressions.bind(label.operand(1)));
        Statement body = next(rest, head.last());
        return new Statement.Case(head.through(body.range()), low, high, head.last(), body);
    }

    /** GNU attributes after a colon belong to the label, and standard ones to the statement. */
    private int endOfLabelAttributes(int colon) {
        int last = colon;
        for (Attribute attribute : binder.text.attributesAfter(colon)) {
            TokenRange specifier = attribute.specifier();
            if (specifier.first() == last + 1 && binder.token(last + 1).kind() == Token.Kind.WORD) {
                last = specifier.last();
            }
        }
        return last;
    }

    private Statement item(ParserRuleContext context, TokenRange range) {
        if (context instanceof SimpleStatementContext statement) {
            return simple(statement.simple(), range);
        } else if (context instanceof DeclarationContext declaration) {
            return declaration(declaration, range);
        } else if (context instanceof BlockStatementContext statement) {
            return block(statement.block(), range);
        } else if (context instanceof IfStatementContext statement) {
            return new Statement.If(
                    range,
                    expression(statement.expression()),
                    body(statement.body(0)),
                    statement.body(1) == null ? Optional.empty() : Optional.of(body(statement.body(1))));
        } else if (context instanceof SwitchStatementContext statement) {
            return new Statement.Switch(range, expression(statement.expression()), body(statement.body()));
        } else if (context instanceof WhileStatementContext loop) {
            return whileLoop(loop, range);
        } else if (context instanceof DoStatementContext loop) {
            return doLoop(loop, range);
        } else if (context instanceof ForStatementContext loop) {
            return forLoop(loop, range);
        } else if (context instanceof AsmStatementContext statement) {
            return asm(statement.asmSection(), range);
        }
        return jump(context, range);
    }

    private Statement simple(SimpleContext context, TokenRange range) {
        return context.expression() == null
                ? new Statement.Empty(range)
                : new Statement.ExpressionStatement(range, expression(context.expression()));
    }

    private Statement declaration(DeclarationContext context, TokenRange range) {
        DeclaredContext declared = context.declared();
        if (declared == null) {
            return binder.declarations.withoutDeclarators(range, context);
        } else if (declared.functionBody() == null) {
            return binder.declarations.declaration(range, declared);
        }
        FunctionBinder.Header header = binder.functions.header(declared);
        return new Statement.NestedFunction(range, binder.functions.definition(range, header, declared.functionBody()));
    }

    private Statement whileLoop(WhileStatementContext loop, TokenRange range) {
        return new Statement.While(
                range,
                loop.start.getTokenIndex(),
                loop.open.getTokenIndex(),
                expression(loop.expression()),
                loop.close.getTokenIndex(),
                body(loop.body()));
    }

    private Statement doLoop(DoStatementContext loop, TokenRange range) {
        return new Statement.DoWhile(
                range,
                loop.start.getTokenIndex(),
                body(loop.body()),
                loop.keyword.getTokenIndex(),
                loop.open.getTokenIndex(),
                expression(loop.expression()),
                loop.close.getTokenIndex());
    }

    private Statement forLoop(ForStatementContext loop, TokenRange range) {
        binder.scopes.open();
        Statement start = loop.simple() == null
                ? declaration(loop.declaration(), binder.rangeWithLeading(loop.declaration()))
                : simple(loop.simple(), binder.rangeWithLeading(loop.simple()));
        Statement statement = new Statement.For(
                range,
                loop.start.getTokenIndex(),
                loop.open.getTokenIndex(),
                start,
                optional(loop.condition),
                loop.semicolon.getTokenIndex(),
                optional(loop.step),
                loop.close.getTokenIndex(),
                body(loop.body()));
        binder.scopes.close();
        return statement;
    }

    private Statement jump(ParserRuleContext context, TokenRange range) {
        if (context instanceof BreakStatementContext) {
            return new Statement.Break(range);
        } else if (context instanceof ContinueStatementContext) {
            return new Statement.Continue(range);
        } else if (context instanceof ReturnStatementContext statement) {
            return new Statement.Return(range, statement.start.getTokenIndex(), optional(statement.expression()));
        }
        GotoStatementContext statement = (GotoStatementContext) context;
        return statement.name() == null
                ? new Statement.ComputedGoto(range, expression(statement.expression()))
                : new Statement.Goto(range, binder.scopes.label(statement.name().start));
    }

    private Statement asm(List<AsmSectionContext> sections, TokenRange range) {
        List<Expression> outputs = new ArrayList<>();
        List<Expression> inputs = new ArrayList<>();
        List<Symbol.Label> labels = new ArrayList<>();
        for (int index = 0; index < sections.size(); index++) {
            for (AsmItemContext item : sections.get(index).asmItem()) {
                if (item.target != null) {
                    labels.add(binder.scopes.label(item.target.start));
                } else if (item.expression() != null) {
                    (index == 0 ? outputs : inputs).add(expression(item.expression()));
                }
            }
        }
        return new Statement.Asm(range, List.copyOf(outputs), List.copyOf(inputs), List.copyOf(labels));
    }

    private Expression expression(ExpressionContext context) {
        return binder.expressions.bind(context);
    }

    private Optional<Expression> optional(@Nullable ExpressionContext context) {
        return context == null ? Optional.empty() : Optional.of(expression(context));
    }
}
