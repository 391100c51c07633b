package advise.analysis.symbolic;

import static java.util.Objects.requireNonNull;

import advise.analysis.algebra.Poly;
import advise.analysis.algebra.Symbol;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How the symbols of a trace could be computed just before its loop, for tests at run time. */
public final class Names {
    /** A way to get a symbol's value. */
    public sealed interface Origin {}

    /** Read it. That is safe once each of the counts of iterations is positive, since the loop would read it too. */
    public record Read(Path from, List<Poly> counts) implements Origin {}

    public record Quotient(Poly dividend, long divisor) implements Origin {}

    private final Map<Symbol, Origin> origins = new HashMap<>();
    private final Map<Symbol, Slot> held = new HashMap<>();
    private int since = -1;

    public Optional<Origin> of(Symbol symbol) {
        return Optional.ofNullable(origins.get(symbol));
    }

    boolean areGiven() {
        return since >= 0;
    }

    /** Gives every known value a symbol of its own, which stands for "what this variable holds before the loop". */
    void give(Walk walk, Frame frame, State state) {
        since = walk.symbols.tick();
        state.values.replaceAll((slot, value) -> {
            Poly known = walk.integers.exact(value, state.facts);
            if (known.isConstant()) {
                return Value.of(value.type(), known);
            }
            Symbol name = walk.symbols.fresh(value.type());
            name.define(known);
            held.put(name, slot);
            if (slot instanceof Slot.Local local) {
                walk.nameOf(frame, local.variable()).ifPresent(path -> origins.put(name, new Read(path, List.of())));
            }
            return Value.of(value.type(), name);
        });
    }

    /** Notes that a cell still holds the value that it had at some time. */
    void loaded(Value value, Slot.Cell cell, int writtenAt, @Nullable Path from, @Nullable Chain<Poly> entered) {
        value.poly()
                .symbol()
                .filter(symbol -> areGiven() && (writtenAt < since || cell.equals(held.get(symbol))))
                .ifPresent(symbol -> {
                    if (from != null && (from.isFixed() || entered != null)) {
                        origins.putIfAbsent(
                                symbol,
                                new Read(
                                        from,
                                        from.isFixed()
                                                ? List.of()
                                                : requireNonNull(entered).items()));
                    }
                });
    }

    /** Notes a member of a record that is not in memory. */
    void picked(Value member, Value record, String name) {
        if (record.poly().symbol().map(origins::get).orElse(null) instanceof Read whole) {
            member.poly()
                    .symbol()
                    .ifPresent(symbol -> origins.putIfAbsent(
                            symbol, new Read(new Path.Member(whole.from(), name, false), whole.counts())));
        }
    }

    void divided(Symbol quotient, Poly dividend, Poly divisor) {
        if (areGiven() && divisor.isConstant()) {
            origins.putIfAbsent(quotient, new Quotient(dividend, divisor.constant()));
        }
    }
}
