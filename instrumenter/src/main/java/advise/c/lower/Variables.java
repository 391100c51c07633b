package advise.c.lower;

import static advise.model.Unit.NONE;

import advise.c.syntax.CType;
import advise.c.syntax.Symbol;
import advise.c.syntax.Tokens;
import advise.model.Type;
import advise.model.Variable;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Gives C's variables their entries in the model, and decides which of them live in traced memory. */
final class Variables {
    private final Tables tables;
    private final Sources sources;
    private final Uses uses;
    private final Set<Symbol.Variable> forced;
    private final Set<String> exposed;
    private final Map<Symbol.Variable, Integer> indices = new HashMap<>();

    /**
     * @param forced local scalars to be traced though their address is not taken
     * @param exposed the words in untraced code, which may reach any static variable of such a name
     */
    Variables(Tables tables, Sources sources, Uses uses, Set<Symbol.Variable> forced, Set<String> exposed) {
        this.tables = tables;
        this.sources = sources;
        this.uses = uses;
        this.forced = forced;
        this.exposed = exposed;
    }

    /** Adds a variable at its declaration in a function; {@code pinned} keeps even a plain scalar in memory. */
    int declare(Symbol.Variable symbol, int region, boolean pinned) {
        return add(symbol, symbol.token(), region, pinned);
    }

    /** The entry of a variable that is used at a token. One from a system header has that as its place. */
    int indexOf(Symbol.Variable symbol, int token) {
        Integer known = indices.get(symbol);
        if (known != null) {
            return known;
        }
        if (symbol.isRegister()) {
            throw new Untraceable("it uses the global register variable " + symbol.name());
        }
        return add(symbol, symbol.isSystem() ? token : symbol.token(), NONE, false);
    }

    int unnamed(String name, int token, Type type, int region, boolean inMemory) {
        return Tables.add(
                tables.variables,
                new Variable(
                        name,
                        sources.place(token),
                        type,
                        Variable.Storage.TEMPORARY,
                        region,
                        inMemory,
                        inMemory,
                        false,
                        false));
    }

    boolean inMemory(int index) {
        return tables.variables.get(index).inMemory();
    }

    Set<Symbol.Variable> symbols(Set<Integer> wanted) {
        return indices.keySet().stream()
                .filter(symbol -> wanted.contains(indices.get(symbol)))
                .collect(Collectors.toSet());
    }

    private int add(Symbol.Variable symbol, int token, int region, boolean pinned) {
        boolean automatic = symbol.storage() == Symbol.Storage.AUTOMATIC;
        boolean addressed = uses.isAddressed(symbol)
                || (symbol.linkage() != Symbol.Linkage.NONE && exposed.contains(symbol.name()));
        boolean namedRegister = automatic && symbol.asmLabel().isPresent();
        boolean inMemory = !namedRegister && (!automatic || addressed || pinned || !isPlainValue(symbol));
        Variable variable = new Variable(
                Tokens.readable(symbol.name()),
                sources.place(token),
                ModelTypes.of(symbol.type()),
                storage(symbol),
                region,
                inMemory,
                addressed,
                symbol.type() instanceof CType.Int integer && integer.enumeration() != 0,
                symbol.type().qualifiers().isRestrict());
        int index = Tables.add(tables.variables, variable);
        indices.put(symbol, index);
        return index;
    }

    /** Data flow on a struct as a whole would blur its members, which matters only if a loop can carry them. */
    private boolean isPlainValue(Symbol.Variable symbol) {
        return isPlain(symbol.type())
                && (symbol.type().isScalar() || !uses.isStoredInLoop(symbol))
                && !uses.isDissected(symbol)
                && !forced.contains(symbol);
    }

    private static boolean isPlain(CType type) {
        if (type.qualifiers().isVolatile() || type.qualifiers().isAtomic()) {
            return false;
        }
        return type instanceof CType.Struct struct
                ? struct.definition().fields().stream()
                        .allMatch(field -> isPlain(field.type()) && !(field.type() instanceof CType.Complex))
                : type.isScalar();
    }

    private static Variable.Storage storage(Symbol.Variable symbol) {
        return switch (symbol.storage()) {
            case AUTOMATIC -> symbol.isParameter() ? Variable.Storage.PARAMETER : Variable.Storage.LOCAL;
            case THREAD -> Variable.Storage.THREAD_LOCAL;
            case STATIC ->
                symbol.linkage() == Symbol.Linkage.EXTERNAL ? Variable.Storage.EXTERNAL : Variable.Storage.STATIC;
        };
    }
}
