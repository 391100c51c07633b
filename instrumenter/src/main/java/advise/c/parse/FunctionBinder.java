package advise.c.parse;

import advise.c.parse.CGrammarParser.DeclarationContext;
import advise.c.parse.CGrammarParser.DeclaratorContext;
import advise.c.parse.CGrammarParser.DeclaredContext;
import advise.c.parse.CGrammarParser.FunctionBodyContext;
import advise.c.parse.CGrammarParser.LooseSuffixContext;
import advise.c.parse.CGrammarParser.NextDeclaratorContext;
import advise.c.parse.CGrammarParser.ParameterContext;
import advise.c.parse.CGrammarParser.SuffixContext;
import advise.c.parse.DeclaratorBinder.Declared;
import advise.c.syntax.CType;
import advise.c.syntax.Expression;
import advise.c.syntax.FunctionDefinition;
import advise.c.syntax.Statement;
import advise.c.syntax.Symbol;
import advise.c.syntax.TokenRange;
import advise.c.syntax.Types;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.TerminalNode;

/** Binds parameter lists, in both the prototype and the old style, and function definitions. */
final class FunctionBinder {
    /** A parameter list with its scope. The declarations of an old-style definition add to it later. */
    record Parameters(
            Scopes.Scope scope,
            List<DeclaredVariable> variables,
            boolean prototyped,
            boolean variadic,
            List<Integer> registers,
            List<Expression> sizes) {
        CType.Function functionReturning(CType result) {
            List<CType> types = new ArrayList<>();
            for (DeclaredVariable variable : prototyped ? variables : List.<DeclaredVariable>of()) {
                types.add(variable.type().unqualified());
            }
            return new CType.Function(result.unqualified(), List.copyOf(types), variadic, prototyped);
        }
    }

    /** A definition up to its closing parenthesis. */
    record Header(Symbol.Function symbol, Parameters parameters) {}

    private final Binder binder;

    FunctionBinder(Binder binder) {
        this.binder = binder;
    }

    Parameters parameters(ParserRuleContext suffix) {
        List<DeclaredVariable> variables = new ArrayList<>();
        List<Integer> registers = new ArrayList<>();
        List<Expression> sizes = new ArrayList<>();
        boolean variadic = false;
        boolean prototyped = false;
        binder.scopes.open();
        if (suffix instanceof LooseSuffixContext list) {
            variadic = list.Ellipsis() != null;
            prototyped = variadic || list.parameter(0) != null;
            for (ParameterContext parameter : list.parameter()) {
                Specifiers specifiers = binder.specifiers.bind(parameter.specifiers());
                Declared declared = binder.declarators.bind(specifiers, parameter.looseDeclarator());
                if (!(declared.type() instanceof CType.VoidType)) {
                    DeclaredVariable variable = declare(declared.name(), declared.token());
                    describe(variable, specifiers, declared, sizes);
                    variables.add(variable);
                }
                specifiers.register().ifPresent(registers::add);
            }
        } else {
            for (TerminalNode name : ((SuffixContext) suffix).Identifier()) {
                variables.add(declare(name.getText(), name.getSymbol().getTokenIndex()));
            }
        }
        return new Parameters(binder.scopes.close(), variables, prototyped, variadic, registers, sizes);
    }

    Header header(DeclaredContext context) {
        Specifiers specifiers = binder.specifiers.bind(context.shared);
        Declared declared = binder.declarators.bind(specifiers, context.declarator());
        Parameters parameters = declared.parameters();
        if (parameters == null || !(declared.type() instanceof CType.Function type)) {
            throw new NotUnderstood(declared.token(), "unsupported syntax after '" + declared.name() + "'");
        }
        return new Header(binder.declarations.function(specifiers, declared, type, true), parameters);
    }

    FunctionDefinition definition(TokenRange range, Header header, FunctionBodyContext context) {
        Parameters parameters = header.parameters();
        binder.scopes.reopenAsFunction(parameters.scope(), header.symbol().name());
        for (DeclarationContext declaration : context.declaration()) {
            oldStyle(declaration, parameters);
        }
        Statement.Compound body = binder.statements.block(context.block(), Binder.range(context.block()));
        binder.scopes.close();
        return new FunctionDefinition(
                range,
                header.symbol(),
                List.copyOf(parameters.variables()),
                List.copyOf(parameters.registers()),
                List.copyOf(parameters.sizes()),
                body);
    }

    private void oldStyle(DeclarationContext declaration, Parameters parameters) {
        Specifiers specifiers = binder.specifiers.bind(declaration.specifiers());
        specifiers.register().ifPresent(parameters.registers()::add);
        if (declaration.declared() != null) {
            oldStyle(specifiers, declaration.declared().declarator(), parameters);
            for (NextDeclaratorContext next : declaration.declared().nextDeclarator()) {
                oldStyle(specifiers, next.declarator(), parameters);
            }
        }
    }

    private void oldStyle(Specifiers specifiers, DeclaratorContext declarator, Parameters parameters) {
        Declared declared = binder.declarators.bind(specifiers, declarator);
        if (!(binder.scopes.findHere(declared.name()) instanceof DeclaredVariable variable)) {
            throw new NotUnderstood(declared.token(), "'" + declared.name() + "' is not a parameter");
        }
        describe(variable, specifiers, declared, parameters.sizes());
    }

    private DeclaredVariable declare(String name, int token) {
        DeclaredVariable variable = DeclaredVariable.parameter(name, token, Types.INT);
        binder.scopes.declare(variable);
        return variable;
    }

    private static void describe(
            DeclaredVariable variable, Specifiers specifiers, Declared declared, List<Expression> sizes) {
        CType type = declared.type();
        boolean adjusted = type instanceof CType.Array || type instanceof CType.Function;
        variable.refine(adjusted ? type.decayed().plus(declared.bracketQualifiers()) : type);
        variable.addAttributes(declared.attributes());
        if (specifiers.has("register")) {
            variable.markRegister();
        }
        sizes.addAll(specifiers.sizes());
        sizes.addAll(declared.sizes());
    }
}
