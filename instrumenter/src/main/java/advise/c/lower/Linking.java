package advise.c.lower;

import advise.c.syntax.CType;
import advise.c.syntax.Expression;
import advise.c.syntax.Initializer;
import advise.c.syntax.Statement;
import advise.c.syntax.Symbol;
import advise.c.syntax.TokenRange;
import advise.c.syntax.Tokens;
import advise.c.syntax.TranslationUnit;
import advise.model.Expr;
import advise.model.Linkage;
import advise.model.Type;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Gathers a unit's {@link Linkage}. */
final class Linking {
    private static final List<String> CALLED_UNSEEN = List.of("constructor", "destructor", "used");

    private final FileScope file;
    private final List<Linkage.Initial> initials = new ArrayList<>();
    private final Set<String> untracedWords;

    /** @param untracedWords those in the functions and declarations that are not traced */
    Linking(FileScope file, Set<String> untracedWords) {
        this.file = file;
        this.untracedWords = new HashSet<>(untracedWords);
    }

    /** Notes code that the model does not show. */
    void untraced(TokenRange code) {
        file.input.syntax.tokens().all().subList(code.first(), code.last() + 1).stream()
                .flatMap(token -> Stream.of(token.text().split("[^\\w$]+")))
                .forEach(untracedWords::add);
    }

    /** Notes a use that the model does not show. */
    void expose(Symbol symbol) {
        untracedWords.add(symbol.name());
    }

    /** Notes the addresses in the initializer of a static variable. */
    void initializes(Statement.Declarator declarator) {
        if (!(declarator.symbol() instanceof Symbol.Variable variable)
                || declarator.initializer().isEmpty()
                || variable.isRegister()) {
            return;
        }
        Initializer initializer = declarator.initializer().get();
        if (Trees.any(initializer, Expression.CompoundLiteral.class::isInstance)) {
            // The model has no object for such a literal.
            untraced(declarator.range());
        }
        Set<Expr> addresses = new LinkedHashSet<>();
        Trees.forEach(initializer, node -> {
            if (node instanceof Expression.Name name && name.symbol() instanceof Symbol.Function function) {
                addresses.add(file.addressOf(function));
            } else if (node instanceof Expression.Name name
                    && name.symbol() instanceof Symbol.Variable other
                    && !other.isRegister()) {
                addresses.add(new Expr.AddressOf(file.variables.indexOf(other, name.first())));
            } else if (node instanceof Expression.StringLiteral
                    && !(variable.type() instanceof CType.Array array
                            && array.element().isInteger())) {
                addresses.add(new Expr.Constant(Type.POINTER, "\"\""));
            }
        });
        if (!addresses.isEmpty()) {
            initials.add(
                    new Linkage.Initial(file.variables.indexOf(variable, variable.token()), List.copyOf(addresses)));
        }
    }

    Linkage linkage() {
        TranslationUnit syntax = file.input.syntax;
        syntax.declarations().stream()
                .flatMap(declaration -> declaration.declarators().stream())
                .filter(declarator -> file.input.uses.kept().contains(declarator.symbol()))
                .forEach(this::initializes);
        List<Symbol.Entity> entities = Stream.concat(
                        file.input.uses.kept().stream(),
                        syntax.declarations().stream()
                                .flatMap(declaration -> declaration.declarators().stream())
                                .map(Statement.Declarator::symbol))
                .filter(Symbol.Entity.class::isInstance)
                .map(Symbol.Entity.class::cast)
                .toList();
        Stream<String> exposed = Stream.of(
                        untracedWords.stream(),
                        entities.stream()
                                .filter(entity -> CALLED_UNSEEN.stream().anyMatch(entity::hasAttribute))
                                .map(Symbol::name),
                        entities.stream().filter(entity -> !entity.isSystem()).flatMap(Linking::otherNames))
                .flatMap(names -> names);
        return new Linkage(
                List.copyOf(initials),
                sorted(syntax.variables().stream()
                        .filter(Symbol.Entity::isDefined)
                        .map(Symbol::name)),
                sorted(file.input.uses.kept().stream()
                        .filter(symbol -> symbol instanceof Symbol.Function function
                                && function.isSystem()
                                && file.row(function).isEmpty())
                        .map(Symbol::name)),
                sorted(exposed),
                sorted(entities.stream()
                        .filter(entity -> entity instanceof Symbol.Variable
                                && !entity.isSystem()
                                && otherNames(entity).findAny().isPresent())
                        .map(Symbol::name)));
    }

    /** For an entity that the linker knows by another name, both. */
    private static Stream<String> otherNames(Symbol.Entity entity) {
        return Stream.concat(entity.alias().stream(), entity.asmLabel().stream())
                .flatMap(other -> Stream.of(entity.name(), other));
    }

    private static List<String> sorted(Stream<String> names) {
        return names.filter(name -> !name.isEmpty() && Character.isJavaIdentifierStart(name.charAt(0)))
                .map(Tokens::readable)
                .distinct()
                .sorted()
                .toList();
    }
}
