package advise.c.parse;

import advise.c.parse.CGrammarParser.OperandContext;
import advise.c.syntax.Attribute;
import advise.c.syntax.Constants;
import advise.c.syntax.Symbol;
import advise.c.syntax.Token;
import advise.c.syntax.TokenRange;
import java.util.List;
import java.util.OptionalLong;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.misc.ParseCancellationException;

/**
 * What the binders of one file share. C's declarations, expressions and statements all contain one another, so each
 * binder reaches the others through this.
 */
final class Binder {
    final ScannedText text;
    final Dialect dialect;
    final Scopes scopes = new Scopes();
    final SpecifierBinder specifiers = new SpecifierBinder(this);
    final StructBinder structs = new StructBinder(this);
    final EnumBinder enums = new EnumBinder(this);
    final DeclaratorBinder declarators = new DeclaratorBinder(this);
    final DeclarationBinder declarations = new DeclarationBinder(this);
    final FunctionBinder functions = new FunctionBinder(this);
    final InitializerBinder initializers = new InitializerBinder(this);
    final StatementBinder statements = new StatementBinder(this);
    final ExpressionBinder expressions = new ExpressionBinder(this);
    final PostfixBinder postfixes = new PostfixBinder(this);
    final PrimaryBinder primaries = new PrimaryBinder(this);

    private int depth;

    Binder(ScannedText text, Dialect dialect) {
        this.text = text;
        this.dialect = dialect;
    }

    static TokenRange range(ParserRuleContext context) {
        return new TokenRange(context.start.getTokenIndex(), context.stop.getTokenIndex());
    }

    TokenRange rangeWithLeading(ParserRuleContext context) {
        return new TokenRange(text.withLeading(context.start.getTokenIndex()), context.stop.getTokenIndex());
    }

    Token token(int index) {
        return text.tokens().get(index);
    }

    /** Counts levels of the tree being built, so that whoever walks it has a bound on recursion. */
    void descend(int levels, ParserRuleContext at) {
        depth += levels;
        if (depth > Limits.NESTING) {
            throw Limits.tooDeep(token(at.start.getTokenIndex()));
        }
    }

    void ascend(int levels) {
        depth -= levels;
    }

    void returnToFileScope() {
        scopes.returnToFileScope();
        depth = 0;
    }

    OptionalLong constant(OperandContext operand) {
        return Constants.fold(expressions.bind(operand));
    }

    /** The value of an attribute's argument, which the parser has not seen. */
    OptionalLong constant(Attribute attribute) {
        List<Lexeme> argument = argument(attribute);
        TypedefNames typedefNames = new TypedefNames(List.of());
        for (Lexeme word : argument) {
            typedefNames.declare(word.getText(), scopes.find(word.getText()) instanceof Symbol.Typedef);
        }
        try {
            return constant(ScopedParser.reading(new LexemeStream(argument, typedefNames))
                    .operand());
        } catch (ParseCancellationException | ScopedParser.TooDeep e) {
            throw new NotUnderstood(attribute.first(), "unsupported argument of attribute " + attribute.name());
        }
    }

    List<Lexeme> argument(Attribute attribute) {
        TokenRange range = attribute.arguments();
        if (range.last() < range.first()) {
            throw new NotUnderstood(attribute.first(), "attribute " + attribute.name() + " has no argument");
        }
        return text.lexemes().subList(range.first(), range.last() + 1);
    }
}
