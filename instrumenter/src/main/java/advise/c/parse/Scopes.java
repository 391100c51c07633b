package advise.c.parse;

import advise.c.syntax.CType;
import advise.c.syntax.Symbol;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** The names visible at the binder's position: ordinary identifiers, tags and labels, in a chain of scopes. */
final class Scopes {
    /** The function being bound, whose labels are visible throughout its body. */
    private record Owner(String name, Map<String, Symbol.Label> labels) {}

    static final class Scope {
        private final @Nullable Scope outer;
        private final Map<String, Symbol> names = new HashMap<>();
        private final Map<String, CType> tags = new HashMap<>();
        private final Map<String, Symbol.Label> localLabels = new HashMap<>();
        private Owner owner;

        private Scope(@Nullable Scope outer) {
            this.outer = outer;
            owner = outer == null ? new Owner("", new HashMap<>()) : outer.owner;
        }
    }

    private final Scope file = new Scope(null);
    private final Map<String, DeclaredEntity> linked = new HashMap<>();
    private Scope current = file;

    Scopes() {
        for (Map.Entry<String, CType> type : BasicTypes.PREDECLARED.entrySet()) {
            declare(new Symbol.Typedef(type.getKey(), 0, type.getValue()));
        }
    }

    boolean atFileScope() {
        return current == file;
    }

    void open() {
        current = new Scope(current);
    }

    Scope close() {
        Scope closed = current;
        current = closed.outer == null ? file : closed.outer;
        return closed;
    }

    /** Opens the scope of a parameter list again, for the body of the function. */
    void reopenAsFunction(Scope parameters, String name) {
        current = parameters;
        current.owner = new Owner(name, new HashMap<>());
    }

    void returnToFileScope() {
        current = file;
    }

    String functionName() {
        return current.owner.name();
    }

    void declare(Symbol symbol) {
        current.names.put(symbol.name(), symbol);
    }

    @Nullable
    Symbol find(String name) {
        return search(name, scope -> scope.names);
    }

    @Nullable
    Symbol findHere(String name) {
        return current.names.get(name);
    }

    /** Makes later declarations with linkage, in any scope, find this entity. */
    void link(DeclaredEntity entity) {
        linked.put(entity.name(), entity);
    }

    @Nullable
    DeclaredEntity findLinked(String name) {
        return linked.get(name);
    }

    void declareTag(String tag, CType type) {
        current.tags.put(tag, type);
    }

    @Nullable
    CType findTag(String tag) {
        return search(tag, scope -> scope.tags);
    }

    @Nullable
    CType findTagHere(String tag) {
        return current.tags.get(tag);
    }

    void declareLocalLabel(Token name) {
        current.localLabels.put(name.getText(), new Symbol.Label(name.getText(), name.getTokenIndex()));
    }

    /** The label of this name, which its first mention declares. */
    Symbol.Label label(Token name) {
        Symbol.Label local = search(name.getText(), scope -> scope.localLabels);
        return local != null
                ? local
                : current.owner
                        .labels()
                        .computeIfAbsent(name.getText(), text -> new Symbol.Label(text, name.getTokenIndex()));
    }

    private <T> @Nullable T search(String name, Function<Scope, Map<String, T>> table) {
        for (Scope scope = current; scope != null; scope = scope.outer) {
            T found = table.apply(scope).get(name);
            if (found != null) {
                return found;
            }
        }
        return null;
    }
}
