package advise.c.parse;

import advise.c.parse.CGrammarParser.DeclarationContext;
import advise.c.parse.CGrammarParser.DeclaredContext;
import advise.c.parse.CGrammarParser.ExternalDeclarationContext;
import advise.c.syntax.FunctionDefinition;
import advise.c.syntax.Statement;
import advise.c.syntax.Symbol;
import advise.c.syntax.Token;
import advise.c.syntax.TokenRange;
import advise.c.syntax.TranslationUnit;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Binds file-scope declarations as they are parsed, and collects them into the translation unit. */
final class UnitBinder {
    private final Binder binder;
    private final Set<Symbol.Variable> variables = new LinkedHashSet<>();
    private final List<Statement.Declaration> declarations = new ArrayList<>();
    private final List<FunctionDefinition> functions = new ArrayList<>();
    private final Set<Symbol.Function> systemFunctions = new LinkedHashSet<>();
    private final List<TranslationUnit.Unparsed> unparsed = new ArrayList<>();

    UnitBinder(Binder binder) {
        this.binder = binder;
    }

    void add(ExternalDeclarationContext external) {
        DeclaredContext declared = declared(external);
        TokenRange range = binder.rangeWithLeading(external);
        Optional<Symbol.Function> function = Optional.empty();
        try {
            if (declared != null && declared.functionBody() != null) {
                FunctionBinder.Header header = binder.functions.header(declared);
                function = Optional.of(header.symbol());
                define(range, header, declared);
            } else if (declared != null) {
                declare(binder.declarations.declaration(range, declared));
            } else if (external.declaration() != null) {
                declare(binder.declarations.withoutDeclarators(range, external.declaration()));
            }
        } catch (NotUnderstood fault) {
            setAside(range, function, fault);
        }
    }

    /** Records what did not parse; {@code emptied} is the same function without the inside of its body. */
    void addUnparsed(TokenRange range, Optional<ExternalDeclarationContext> emptied, NotUnderstood fault) {
        Optional<Symbol.Function> function;
        try {
            function = emptied.map(UnitBinder::declared)
                    .map(declared -> binder.functions.header(declared).symbol());
        } catch (NotUnderstood e) {
            function = Optional.empty();
        }
        setAside(range, function, fault);
    }

    TranslationUnit finish() {
        return new TranslationUnit(
                binder.text.tokens(),
                binder.dialect.has(Dialect.Trait.CLANG),
                List.copyOf(variables),
                List.copyOf(declarations),
                List.copyOf(functions),
                List.copyOf(systemFunctions),
                List.copyOf(unparsed));
    }

    private static @Nullable DeclaredContext declared(ExternalDeclarationContext external) {
        DeclarationContext declaration = external.declaration();
        return declaration == null ? external.declared() : declaration.declared();
    }

    private void define(TokenRange range, FunctionBinder.Header header, DeclaredContext declared) {
        if (binder.token(declared.functionBody().block().start.getTokenIndex()).system()) {
            systemFunctions.add(header.symbol());
        } else {
            functions.add(binder.functions.definition(range, header, declared.functionBody()));
        }
    }

    private void declare(Statement.Declaration declaration) {
        declarations.add(declaration);
        for (Statement.Declarator declarator : declaration.declarators()) {
            if (declarator.symbol() instanceof Symbol.Variable variable) {
                variables.add(variable);
            }
        }
    }

    private void setAside(TokenRange range, Optional<Symbol.Function> function, NotUnderstood fault) {
        binder.returnToFileScope();
        Token at = binder.token(fault.token());
        unparsed.add(
                new TranslationUnit.Unparsed(range, function, at.file() + ":" + at.line() + ": " + fault.getMessage()));
    }
}
