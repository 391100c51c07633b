package advise.c.lower;

import advise.c.syntax.CType;
import advise.c.syntax.Expression;
import advise.c.syntax.FunctionDefinition;
import advise.c.syntax.Node;
import advise.c.syntax.Statement;
import advise.c.syntax.Symbol;
import advise.c.syntax.TranslationUnit;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * How a whole file uses its variables and functions: whose address escapes, and what the object file is sure to
 * contain. Naming anything else in the unit's tables could drag in code that does not link.
 */
final class Uses {
    private static final List<String> KEEPING = List.of("used", "constructor", "destructor");

    private final OpenMp openMp;
    private final Set<Symbol> addressed = new HashSet<>();
    private final Set<Symbol> dissected = new HashSet<>();
    private final Map<Symbol, Set<Symbol>> mentions = new HashMap<>();
    private final Set<Symbol> jumping = new HashSet<>();
    private final Set<Symbol> storedInLoop;
    private final Set<Symbol> kept = new LinkedHashSet<>();

    Uses(TranslationUnit syntax, OpenMp openMp) {
        this.openMp = openMp;
        storedInLoop = LoopStores.of(syntax);
        syntax.functions().forEach(function -> scan(function, function.symbol()));
        syntax.declarations().stream()
                .flatMap(declaration -> declaration.declarators().stream())
                .forEach(declarator -> scan(declarator, declarator.symbol()));
        Stream.<Symbol.Entity>concat(
                        syntax.functions().stream().map(FunctionDefinition::symbol), syntax.variables().stream())
                .filter(Uses::isRoot)
                .forEach(this::keep);
    }

    /** Whether its address serves anything but an access to it, or a call. */
    boolean isAddressed(Symbol symbol) {
        return addressed.contains(symbol);
    }

    /** Whether the halves of a complex variable are used one by one. */
    boolean isDissected(Symbol symbol) {
        return dissected.contains(symbol);
    }

    /** Whether a loop that does not declare the variable assigns to it, or to a member of it. */
    boolean isStoredInLoop(Symbol symbol) {
        return storedInLoop.contains(symbol);
    }

    /** Whether an inline function leads back to itself through such functions, or has jumps that cannot be copied. */
    boolean resistsInlining(Symbol.Function function) {
        Set<Symbol> reached = new HashSet<>();
        reachInline(function, reached);
        return reached.contains(function) || jumping.contains(function);
    }

    private void reachInline(Symbol from, Set<Symbol> reached) {
        for (Symbol next : mentions.getOrDefault(from, Set.of())) {
            if (next instanceof Symbol.Function function && function.isInlineOnly() && reached.add(next)) {
                reachInline(next, reached);
            }
        }
    }

    /** What code that is compiled into the object refers to, and that code, in a fixed order. */
    Set<Symbol> kept() {
        return kept;
    }

    private static boolean isRoot(Symbol.Entity entity) {
        boolean inlineOnly = entity instanceof Symbol.Function function && function.isInlineOnly();
        return entity.isDefined()
                && ((entity.linkage() == Symbol.Linkage.EXTERNAL && !inlineOnly)
                        || KEEPING.stream().anyMatch(entity::hasAttribute));
    }

    private void keep(Symbol symbol) {
        if (kept.add(symbol)) {
            mentions.getOrDefault(symbol, Set.of()).forEach(this::keep);
        }
    }

    private void scan(Node node, Symbol owner) {
        if (node instanceof Expression expression) {
            value(expression.unwrapped(), owner);
            return;
        }
        if (node instanceof Statement.ComputedGoto) {
            jumping.add(owner);
        }
        if (openMp.governs(node)) {
            Trees.forEach(node, inner -> {
                if (inner instanceof Expression.Name name && name.symbol() instanceof Symbol.Variable) {
                    addressed.add(name.symbol());
                }
            });
        }
        if (node instanceof Statement.Declarator declarator
                && declarator.symbol() instanceof Symbol.Variable variable) {
            declarator(declarator, variable, owner);
        } else {
            children(node, owner);
        }
    }

    private void declarator(Statement.Declarator declarator, Symbol.Variable variable, Symbol owner) {
        variable.cleanup().ifPresent(cleanup -> {
            addressed.add(variable);
            mention(cleanup, owner);
        });
        children(declarator, variable.storage() == Symbol.Storage.AUTOMATIC ? owner : variable);
    }

    private void children(Node node, Symbol owner) {
        Trees.children(node).forEach(child -> scan(child, owner));
    }

    private void value(Expression expression, Symbol owner) {
        if (expression instanceof Expression.AddressOf address) {
            object(address.operand(), true, owner);
        } else if (expression instanceof Expression.Call call && call.function().isPresent()) {
            mention(call.function().get(), owner);
            if (call.function().get().returnsTwice()
                    || call.function().get().name().endsWith("longjmp")) {
                jumping.add(owner);
            }
            // The candidates that tgmath.h lists are not referred to, and the program may not link with them.
            boolean generic = Builtins.typeGeneric(call).isPresent();
            call.arguments().stream()
                    .filter(argument -> !(generic && argument.type() instanceof CType.Function))
                    .forEach(argument -> scan(argument, owner));
        } else {
            object(expression, decays(expression.type()), owner);
        }
    }

    /** A {@code va_list} may be an array, and what has no known type may be anything. */
    private static boolean decays(CType type) {
        return type instanceof CType.Array
                || type instanceof CType.Function
                || type instanceof CType.VaList
                || type instanceof CType.Unknown;
    }

    /** Follows an lvalue down to the variable that holds it. */
    private void object(Expression wrapped, boolean escapes, Symbol owner) {
        Expression expression = wrapped.unwrapped();
        if (expression instanceof Expression.Name name) {
            mention(name.symbol(), owner);
            if (escapes) {
                addressed.add(name.symbol());
            }
        } else if (expression instanceof Expression.Subscript element) {
            pointee(element.base(), escapes, owner);
            scan(element.index(), owner);
        } else if (expression instanceof Expression.Member member && !member.arrow()) {
            object(member.operand(), escapes, owner);
        } else if (expression instanceof Expression.Member || expression instanceof Expression.Dereference) {
            pointee(((Expression.OnOperand) expression).operand(), escapes, owner);
        } else if (expression instanceof Expression.ComplexPart part) {
            if (part.operand().unwrapped() instanceof Expression.Name name) {
                dissected.add(name.symbol());
            }
            object(part.operand(), escapes, owner);
        } else {
            children(expression, owner);
        }
    }

    private void pointee(Expression base, boolean escapes, Symbol owner) {
        if (base.type() instanceof CType.Array || base.type() instanceof CType.Vector) {
            object(base, escapes, owner);
        } else {
            scan(base, owner);
        }
    }

    private void mention(Symbol symbol, Symbol owner) {
        mentions.computeIfAbsent(owner, key -> new LinkedHashSet<>()).add(symbol);
    }
}
