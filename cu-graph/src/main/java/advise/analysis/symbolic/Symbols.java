package advise.analysis.symbolic;

import advise.analysis.algebra.Fact;
import advise.analysis.algebra.Poly;
import advise.analysis.algebra.Symbol;
import advise.analysis.pointers.StoreSet;
import advise.flow.Ranges;
import advise.model.Type;
import advise.model.Unit;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Makes the symbols of one walk. Equal computations on equal operands get one symbol, as old as its youngest operand. */
public final class Symbols {
    /**
     * Stands for 2^64 in the limits of types, so that sums of limits do not overflow. Proofs stay right at the true
     * scale, since no constant and no count of iterations comes near it.
     */
    private static final long WIDEST = 1L << 52;

    static final long LARGEST_CONSTANT = 1L << 40;

    /** What is known of the object that a pointer points into. */
    public sealed interface Source {
        /** A variable, or a block that an allocation has just made: no other such is the same object. */
        record Own(boolean onStack) implements Source {}

        /** A parameter of the function that holds the region, by its position. */
        record Parameter(int position) implements Source {}
    }

    private final Map<Object, Symbol> derived = new HashMap<>();
    private final Map<Symbol, Type> types = new HashMap<>();
    private final Map<Symbol, StoreSet> objects = new HashMap<>();
    private final Map<Symbol, Source> sources = new HashMap<>();
    private final Set<Symbol> loaded = new HashSet<>();
    private int count;
    private int clock;

    /** A time later than all before. */
    int tick() {
        return ++clock;
    }

    Symbol fresh(Type type) {
        return make(type, tick());
    }

    /** Any value of the type; a pointer points into one of the objects. */
    Value unknown(Type type, Supplier<StoreSet> targets) {
        Symbol symbol = fresh(type);
        if (type == Type.POINTER) {
            objects.put(symbol, targets.get());
        }
        return Value.of(type, symbol);
    }

    Symbol counter() {
        Symbol counter = fresh(Type.U64);
        counter.limit(0, LARGEST_CONSTANT);
        return counter;
    }

    /** The result of a computation; {@code describe} is shown it the first time. */
    Symbol derive(Type type, Object operation, List<Poly> operands, int age, Consumer<Symbol> describe) {
        List<Poly> values = operands.stream().map(Poly::expanded).toList();
        List<Object> key = List.of(type, operation, values, age);
        Symbol symbol = derived.get(key);
        if (symbol == null) {
            symbol = make(type, values.stream().mapToInt(Poly::age).reduce(age, Math::max));
            derived.put(key, symbol);
            describe.accept(symbol);
        }
        return symbol;
    }

    Value opaque(Type type, Object operation, List<Poly> operands, int age, Supplier<StoreSet> targets) {
        Symbol symbol = derive(type, operation, operands, age, made -> {});
        if (type == Type.POINTER) {
            // The same value has come up in another place, and each place bounds where it points.
            objects.merge(symbol, targets.get(), StoreSet::plus);
        }
        return Value.of(type, symbol);
    }

    Symbol macro(Type type, Symbol.Macro macro) {
        return derive(
                type,
                List.of(macro.name(), macro.value(), macro.isWhole() ? Unit.NONE : macro.unit()),
                List.of(),
                0,
                symbol -> {
                    symbol.standFor(macro);
                    if (macro.value() > 0 && macro.isWhole()) {
                        symbol.assume(() -> List.of(Fact.atMost(Poly.ONE, Poly.of(symbol))));
                    }
                });
    }

    void comesFrom(Value pointer, Source source) {
        pointer.poly().symbol().ifPresent(symbol -> sources.put(symbol, source));
    }

    public Optional<Source> source(Symbol base) {
        return Optional.ofNullable(sources.get(base));
    }

    void noteLoaded(Value value) {
        value.poly().symbol().ifPresent(loaded::add);
    }

    /** Whether it is a value that was read from memory. */
    public boolean isLoaded(Symbol symbol) {
        return loaded.contains(symbol);
    }

    public boolean isPointer(Symbol symbol) {
        return types.get(symbol) == Type.POINTER;
    }

    /** The one pointer from which an address is some distance away. */
    Optional<Symbol> base(Poly address) {
        Symbol base = null;
        for (Map.Entry<List<Symbol>, Long> term : address.expanded().terms().entrySet()) {
            for (Symbol symbol : term.getKey()) {
                if (objects.containsKey(symbol)) {
                    if (base != null || term.getKey().size() > 1 || term.getValue() != 1) {
                        return Optional.empty();
                    }
                    base = symbol;
                }
            }
        }
        return Optional.ofNullable(base);
    }

    /** Narrows the objects that an expression may point into by what its value tells. */
    StoreSet narrow(StoreSet possible, Poly address) {
        return base(address)
                .map(objects::get)
                .filter(known -> !known.isEmpty())
                .map(possible::within)
                .orElse(possible);
    }

    Optional<StoreSet> objects(Poly address) {
        return base(address).map(objects::get);
    }

    /** Whether the polynomial is a symbol whose own type holds no value that this type does not. */
    boolean fits(Poly poly, Type type) {
        return poly.expanded()
                .symbol()
                .map(types::get)
                .filter(own -> Ranges.holds(type, own))
                .isPresent();
    }

    static long least(Type type) {
        return Ranges.signed(type) ? -span(type) / 2 : 0;
    }

    static long most(Type type) {
        return least(type) + span(type) - 1;
    }

    static boolean isInteger(Type type) {
        return type.isInteger() && Ranges.bits(type) <= Long.SIZE;
    }

    private static long span(Type type) {
        return Ranges.bits(type) < Long.SIZE ? 1L << Ranges.bits(type) : WIDEST;
    }

    private Symbol make(Type type, int age) {
        var symbol = new Symbol(++count, age);
        types.put(symbol, type);
        if (isInteger(type) || type == Type.BOOL) {
            symbol.limit(least(type), most(type));
            if (Ranges.bits(type) <= Short.SIZE) {
                symbol.assume(() -> Fact.between(Poly.of(least(type)), Poly.of(symbol), Poly.of(most(type))));
            } else if (!Ranges.signed(type)) {
                symbol.assume(() -> List.of(Fact.atMost(Poly.ZERO, Poly.of(symbol))));
            }
        }
        return symbol;
    }
}
