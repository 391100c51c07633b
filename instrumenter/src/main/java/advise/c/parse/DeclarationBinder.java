package advise.c.parse;

import advise.c.parse.CGrammarParser.DeclarationContext;
import advise.c.parse.CGrammarParser.DeclaratorContext;
import advise.c.parse.CGrammarParser.DeclaratorEndContext;
import advise.c.parse.CGrammarParser.DeclaredContext;
import advise.c.parse.CGrammarParser.NextDeclaratorContext;
import advise.c.parse.DeclaratorBinder.Declared;
import advise.c.syntax.Attribute;
import advise.c.syntax.CType;
import advise.c.syntax.Expression;
import advise.c.syntax.Initializer;
import advise.c.syntax.Statement;
import advise.c.syntax.Symbol;
import advise.c.syntax.Symbol.Linkage;
import advise.c.syntax.Symbol.Storage;
import advise.c.syntax.TokenRange;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.TerminalNode;

/** Binds declarations: makes a symbol for each declarator, or adds to the one that an earlier declaration made. */
final class DeclarationBinder {
    private final Binder binder;

    DeclarationBinder(Binder binder) {
        this.binder = binder;
    }

    Statement.Declaration withoutDeclarators(TokenRange range, DeclarationContext context) {
        Specifiers specifiers = binder.specifiers.bind(context.specifiers());
        return new Statement.Declaration(range, specifiers.register(), specifiers.sizes(), List.of());
    }

    Statement.Declaration declaration(TokenRange range, DeclaredContext context) {
        Specifiers specifiers = binder.specifiers.bind(context.shared);
        List<Statement.Declarator> declarators = new ArrayList<>();
        int first = context.start.getTokenIndex();
        declarators.add(declarator(first, specifiers, context.declarator(), context.declaratorEnd()));
        for (NextDeclaratorContext next : context.nextDeclarator()) {
            first = binder.text.withLeading(next.start.getTokenIndex());
            declarators.add(declarator(first, specifiers, next.declarator(), next.declaratorEnd()));
        }
        return new Statement.Declaration(range, specifiers.register(), specifiers.sizes(), List.copyOf(declarators));
    }

    private Statement.Declarator declarator(
            int first, Specifiers specifiers, DeclaratorContext context, DeclaratorEndContext end) {
        Declared declared = binder.declarators.bind(specifiers, context);
        TokenRange range = new TokenRange(first, binder.text.withTrailing(end.stop.getTokenIndex()));
        if (specifiers.has("typedef")) {
            Symbol typedef = new Symbol.Typedef(declared.name(), declared.token(), declared.type());
            binder.scopes.declare(typedef);
            return new Statement.Declarator(range, typedef, declared.sizes(), Optional.empty());
        } else if (declared.type() instanceof CType.Function type) {
            DeclaredFunction function = function(specifiers, declared, type, false);
            asmLabel(function, end);
            return new Statement.Declarator(range, function, declared.sizes(), Optional.empty());
        }
        return specifiers.inferred() && end.initializer() != null
                ? inferredVariable(range, specifiers, declared, end)
                : typedVariable(range, specifiers, declared, end);
    }

    /** The name of an {@code __auto_type} variable is not in scope in its initializer. */
    private Statement.Declarator inferredVariable(
            TokenRange range, Specifiers specifiers, Declared declared, DeclaratorEndContext end) {
        if (end.initializer().operand() == null) {
            throw new NotUnderstood(declared.token(), "cannot infer the type of '" + declared.name() + "'");
        }
        Expression value = binder.expressions.bind(end.initializer().operand());
        CType type = value.type().decayed().plus(declared.type().qualifiers());
        return new Statement.Declarator(
                range, variable(specifiers, declared, type, end), List.of(), Optional.of(value));
    }

    private Statement.Declarator typedVariable(
            TokenRange range, Specifiers specifiers, Declared declared, DeclaratorEndContext end) {
        // Compilers fold a length such as a const variable where the array could not be of variable length.
        boolean folded = declared.type().hasVariableSize()
                && (specifiers.has("static") || InitializerBinder.hasItems(end.initializer()));
        DeclaredVariable variable =
                variable(specifiers, declared, folded ? withFixedExtents(declared.type()) : declared.type(), end);
        Optional<Initializer> initializer = Optional.empty();
        if (end.initializer() != null) {
            InitializerBinder.Bound<Initializer> bound = binder.initializers.bind(end.initializer(), variable.type());
            variable.refine(bound.type());
            initializer = Optional.of(bound.initializer());
        }
        return new Statement.Declarator(range, variable, folded ? List.of() : declared.sizes(), initializer);
    }

    private static CType withFixedExtents(CType type) {
        return type instanceof CType.Array array && array.hasVariableSize()
                ? new CType.Array(withFixedExtents(array.element()), CType.Extent.FIXED, OptionalLong.empty())
                : type;
    }

    private DeclaredVariable variable(Specifiers specifiers, Declared declared, CType type, DeclaratorEndContext end) {
        Linkage linkage = linkage(specifiers, binder.scopes.atFileScope() || specifiers.has("extern"));
        DeclaredVariable variable = linkage != Linkage.NONE
                        && binder.scopes.findLinked(declared.name()) instanceof DeclaredVariable earlier
                ? earlier
                : new DeclaredVariable(declared.name(), declared.token(), linkage, storage(specifiers, linkage), type);
        enter(variable, declared, type);
        asmLabel(variable, end);
        if (specifiers.has("register")) {
            variable.markRegister();
        }
        if (end.initializer() != null || !(specifiers.has("extern") || variable.isDefined())) {
            variable.markDefinedAt(declared.token());
        }
        return variable;
    }

    DeclaredFunction function(Specifiers specifiers, Declared declared, CType.Function type, boolean definition) {
        boolean nested = !binder.scopes.atFileScope() && (definition || specifiers.has("auto"));
        Linkage linkage = linkage(specifiers, !nested);
        Object earlier = nested ? binder.scopes.findHere(declared.name()) : binder.scopes.findLinked(declared.name());
        DeclaredFunction function = earlier instanceof DeclaredFunction same
                ? same
                : new DeclaredFunction(declared.name(), declared.token(), linkage, type, binder.dialect);
        enter(function, declared, type);
        if (binder.scopes.atFileScope()) {
            function.noteFileScopeDeclaration(specifiers, definition);
        }
        if (specifiers.has("_Noreturn")) {
            function.markNoReturn();
        }
        if (definition) {
            function.markDefinedAt(declared.token());
        }
        return function;
    }

    /** Declares the function that a call names without a declaration in scope: a builtin, or old-style C. */
    Symbol.Function implicitFunction(Token name) {
        String text = name.getText();
        if (binder.scopes.findLinked(text) instanceof DeclaredFunction earlier) {
            return earlier;
        }
        boolean builtin = Builtins.isBuiltin(text);
        CType.Function type = binder.scopes.findLinked(Builtins.withoutPrefix(text)) instanceof DeclaredFunction library
                        && library.isSystem()
                ? library.type()
                : new CType.Function(Builtins.declaredResult(text, binder.dialect), List.of(), false, false);
        DeclaredFunction function =
                new DeclaredFunction(text, name.getTokenIndex(), Linkage.EXTERNAL, type, binder.dialect);
        if (builtin) {
            function.markSystem();
        }
        binder.scopes.link(function);
        return function;
    }

    private static Linkage linkage(Specifiers specifiers, boolean linked) {
        if (!linked) {
            return Linkage.NONE;
        }
        return specifiers.has("static") || specifiers.has("constexpr") ? Linkage.INTERNAL : Linkage.EXTERNAL;
    }

    private static Storage storage(Specifiers specifiers, Linkage linkage) {
        if (specifiers.has("_Thread_local")) {
            return Storage.THREAD;
        }
        return linkage != Linkage.NONE || specifiers.has("static") ? Storage.STATIC : Storage.AUTOMATIC;
    }

    private void enter(DeclaredEntity entity, Declared declared, CType type) {
        entity.refine(type);
        addAttributes(entity, declared.attributes());
        if (binder.token(declared.token()).system()) {
            entity.markSystem();
        }
        if (entity.linkage() != Linkage.NONE) {
            binder.scopes.link(entity);
        }
        binder.scopes.declare(entity.symbol());
    }

    private void asmLabel(DeclaredEntity entity, DeclaratorEndContext end) {
        if (end.Asm() != null) {
            List<Token> pieces = new ArrayList<>();
            for (TerminalNode piece : end.StringLiteral()) {
                pieces.add(piece.getSymbol());
            }
            entity.setAsmLabel(Literals.narrowText(pieces));
            addAttributes(
                    entity,
                    binder.text.attributesAfter(end.RightParen().getSymbol().getTokenIndex()));
        }
    }

    private void addAttributes(DeclaredEntity entity, List<Attribute> attributes) {
        entity.addAttributes(attributes);
        for (Attribute attribute : attributes) {
            String name = attribute.name();
            if (name.equals("alias") || (name.equals("weakref") && attribute.last() > attribute.first())) {
                entity.setAlias(Literals.narrowText(binder.argument(attribute)));
            } else if (name.equals("cleanup") && entity instanceof DeclaredVariable variable) {
                if (!(binder.scopes.find(binder.argument(attribute).get(0).getText())
                        instanceof Symbol.Function cleanup)) {
                    throw new NotUnderstood(attribute.first(), "unknown cleanup function");
                }
                variable.setCleanup(cleanup);
            }
        }
    }
}
