package advise.analysis.symbolic;

import advise.analysis.algebra.Fact;
import advise.analysis.algebra.Poly;
import advise.analysis.algebra.Symbol;
import advise.analysis.pointers.StoreSet;
import advise.model.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Merges what is known on paths that meet. A value that differs becomes an unknown, within the bounds that all share. */
record Joins(Symbols symbols, Integers integers, StoreSet anywhere) {
    /** One of the values that meet, and what holds on its path. */
    record Arm(Value value, Chain<Fact> facts) {}

    State of(List<State> states) {
        State first = states.get(0);
        if (states.size() == 1) {
            return first;
        }
        var joined = new State();
        joined.facts =
                states.stream().map(state -> state.facts).reduce(Chain::common).orElseThrow();
        joined.written = states.stream()
                .map(state -> state.written)
                .reduce(Chain::common)
                .orElseThrow();
        first.values.forEach((slot, value) -> {
            List<Arm> arms = new ArrayList<>(states.size());
            for (State state : states) {
                Value other = state.values.get(slot);
                if (other == null || other.type() != value.type()) {
                    return;
                }
                arms.add(new Arm(other, state.facts));
            }
            joined.values.put(slot, value(arms));
        });
        return joined;
    }

    Value value(List<Arm> all) {
        Type type = all.get(0).value().type();
        List<Arm> arms = type == Type.POINTER
                ? all.stream()
                        .filter(arm -> !arm.value().poly().equals(Poly.ZERO))
                        .toList()
                : all;
        Value first = (arms.isEmpty() ? all : arms).get(0).value();
        if (arms.stream().allMatch(arm -> arm.value().equals(first))) {
            return first;
        } else if (type == Type.POINTER) {
            return pointer(arms.stream().map(arm -> arm.value().poly()).toList());
        }
        Symbol either = symbols.fresh(type);
        bound(either, type, arms);
        return Value.of(type, either);
    }

    /** A minimum is at most each of its arms, and so on. */
    void bound(Symbol either, Type type, List<Arm> arms) {
        if (Symbols.isInteger(type) && arms.size() <= 3) {
            either.assume(() -> bounds(Poly.of(either), arms));
        }
    }

    private List<Fact> bounds(Poly either, List<Arm> arms) {
        List<Fact> bounds = new ArrayList<>();
        List<Poly> values = arms.stream()
                .map(arm -> integers.exact(arm.value(), arm.facts()))
                .toList();
        for (Poly candidate : values) {
            // What one path computed for itself means nothing on another.
            if (!IntStream.range(0, arms.size())
                    .allMatch(i -> isKnown(candidate, values.get(i), arms.get(i).facts()))) {
                continue;
            }
            if (IntStream.range(0, arms.size())
                    .allMatch(i -> integers.proves(arms.get(i).facts(), Fact.atMost(values.get(i), candidate)))) {
                bounds.add(Fact.atMost(either, candidate));
            }
            if (IntStream.range(0, arms.size())
                    .allMatch(i -> integers.proves(arms.get(i).facts(), Fact.atMost(candidate, values.get(i))))) {
                bounds.add(Fact.atMost(candidate, either));
            }
        }
        return bounds;
    }

    private static boolean isKnown(Poly candidate, Poly own, Chain<Fact> facts) {
        Set<Symbol> known = Stream.concat(Stream.of(own), facts.items().stream().map(Fact::poly))
                .flatMap(poly -> poly.expanded().symbols())
                .collect(Collectors.toSet());
        return !candidate.expanded().mentions(symbol -> symbol.macro().isEmpty() && !known.contains(symbol));
    }

    private Value pointer(List<Poly> addresses) {
        List<Optional<Symbol>> bases =
                addresses.stream().map(symbols::base).distinct().toList();
        if (bases.size() == 1 && bases.get(0).isPresent()) {
            return Value.of(Type.POINTER, Poly.of(bases.get(0).get()).plus(Poly.of(symbols.fresh(Type.I64))));
        }
        return symbols.unknown(
                Type.POINTER,
                () -> StoreSet.union(addresses.stream()
                        .map(address -> symbols.objects(address).orElse(anywhere))));
    }
}
