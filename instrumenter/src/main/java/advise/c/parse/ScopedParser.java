package advise.c.parse;

import advise.c.parse.CGrammarParser.DeclaratorContext;
import advise.c.parse.CGrammarParser.LooseDeclaratorContext;
import advise.c.parse.CGrammarParser.ModifierContext;
import advise.c.parse.CGrammarParser.NameContext;
import advise.c.parse.CGrammarParser.ParameterContext;
import advise.c.parse.CGrammarParser.SpecifiersContext;
import advise.c.parse.CGrammarParser.SuffixContext;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.Parser;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.TokenStream;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.jspecify.annotations.Nullable;

/** The base of the generated parser: the grammar's actions, which keep {@link TypedefNames} up to date, and a
 * bound on recursion. */
abstract class ScopedParser extends Parser {
    private static final int RULES_PER_LEVEL = 6;

    private final TypedefNames names;
    private int depth;

    ScopedParser(TokenStream input) {
        super(input);
        names = ((LexemeStream) input).names();
    }

    /** A parser that stops at its first error with a {@code ParseCancellationException}. */
    static CGrammarParser reading(LexemeStream stream) {
        CGrammarParser parser = new CGrammarParser(stream);
        parser.removeErrorListeners();
        parser.setErrorHandler(new BailErrorStrategy());
        parser.getInterpreter().setPredictionMode(PredictionMode.SLL);
        return parser;
    }

    /** Thrown when rules nest deeper than any code within {@link Limits#NESTING} needs. */
    static final class TooDeep extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    @Override
    public void enterRule(ParserRuleContext context, int state, int rule) {
        if (++depth > RULES_PER_LEVEL * Limits.NESTING) {
            throw new TooDeep();
        }
        super.enterRule(context, state, rule);
    }

    @Override
    public void exitRule() {
        depth--;
        super.exitRule();
    }

    @Override
    public void enterRecursionRule(ParserRuleContext context, int state, int rule, int precedence) {
        depth++;
        super.enterRecursionRule(context, state, rule, precedence);
    }

    @Override
    public void unrollRecursionContexts(ParserRuleContext parent) {
        depth--;
        super.unrollRecursionContexts(parent);
    }

    final void openScope() {
        names.openScope();
    }

    final void closeScope() {
        names.closeScope();
    }

    /**
     * Settles that a typedef name here is the type. Otherwise {@code static T const x} could also start an old-style
     * definition of {@code T}, and prediction would read on through the file to rule that out.
     */
    final void claimTypedef() {
        Token next = _input.LT(1);
        if (next.getType() == CGrammarParser.TypedefName) {
            ((Lexeme) next).setType(CGrammarParser.ClaimedTypedef);
        }
    }

    final void declare(@Nullable SpecifiersContext specifiers, DeclaratorContext declarator) {
        DeclaratorContext innermost = declarator;
        while (innermost.declarator() != null) {
            innermost = innermost.declarator();
        }
        names.declare(innermost.name().start.getText(), specifiers != null && isTypedef(specifiers));
    }

    final void declareValue(NameContext name) {
        names.declare(name.start.getText(), false);
    }

    final void declareParameter(LooseDeclaratorContext declarator) {
        if (declarator.looseDeclarator() != null) {
            declareParameter(declarator.looseDeclarator());
        } else if (declarator.name() != null) {
            declareValue(declarator.name());
        }
    }

    /** Brings a definition's parameters back into scope. They are in the suffix nearest to its name. */
    final void openFunction(DeclaratorContext header) {
        openScope();
        SuffixContext nearest = null;
        for (DeclaratorContext level = header; level != null; level = level.declarator()) {
            nearest = level.suffix(0) == null ? nearest : level.suffix(0);
        }
        if (nearest != null && nearest.looseSuffix() != null) {
            for (ParameterContext parameter : nearest.looseSuffix().parameter()) {
                declareParameter(parameter.looseDeclarator());
            }
        }
    }

    private static boolean isTypedef(SpecifiersContext specifiers) {
        for (ModifierContext modifier : SpecifierBinder.modifiers(specifiers)) {
            if (modifier.start.getText().equals("typedef")) {
                return true;
            }
        }
        return false;
    }
}
