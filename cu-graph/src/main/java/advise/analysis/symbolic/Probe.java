package advise.analysis.symbolic;

import static java.util.Objects.requireNonNull;

import advise.analysis.algebra.Fact;
import advise.analysis.algebra.Poly;
import advise.analysis.algebra.Symbol;
import advise.flow.Ranges;
import advise.model.Type;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One quiet pass through a loop, with an unknown for each value that it changes. What comes back as that unknown plus
 * an invariant is linear, and the test on linear values gives the number of iterations.
 */
final class Probe {
    /** A value that the loop changes: what it was before, and the unknown for it. */
    private record Carried(Value start, Symbol now) {}

    /** @param exact whether it never wraps */
    private record Linear(Poly step, boolean exact, Path.@Nullable Index move) {}

    final RegionWalker pass;

    private final Walk walk;
    private final int born;
    private final Chain<Fact> before;
    private final Map<Slot, Carried> carried = new LinkedHashMap<>();
    private final Map<Slot, Linear> linear = new LinkedHashMap<>();
    private final Set<Slot> stayInObject = new HashSet<>();
    private @Nullable Poly trips;
    private boolean byInequality = true;

    /** {@code starts} holds the values before the loop, and {@code unknown} makes any value of a slot. */
    Probe(Walk walk, RegionWalker pass, int born, State entry, Map<Slot, Value> starts, Function<Slot, Value> unknown) {
        this.walk = walk;
        this.pass = pass;
        this.born = born;
        before = entry.facts;
        starts.forEach((slot, start) -> {
            Value now = unknown.apply(slot);
            carried.put(slot, new Carried(start, now.poly().symbol().orElseThrow()));
            entry.values.put(slot, now);
        });
        boolean probing = walk.probing;
        walk.probing = true;
        walk.quietly(() -> {
            pass.run(entry);
            return pass;
        });
        walk.probing = probing;
        if (!pass.latches.isEmpty()) {
            State latch = walk.joins.of(pass.latches);
            carried.forEach((slot, value) -> classify(slot, value, latch));
        }
    }

    Set<Slot> linear() {
        return linear.keySet();
    }

    /** Reads the number of iterations from the test, which must be the only way out. */
    Optional<Poly> count() {
        if (pass.tests.size() != 1 || pass.tests.get(0).whenTrue().size() != 1) {
            return Optional.empty();
        }
        Fact test = pass.tests.get(0).whenTrue().get(0);
        Symbol counter = walk.symbols.counter();
        byInequality = !test.nonZero();
        Poly gap = test.poly()
                .substitute(at(Poly.of(counter), slot -> isExact(slot) || !byInequality || isWideAndRising(slot)));
        Poly start = gap.with(counter, Poly.ZERO);
        Optional<Poly> slope = gap.slope(counter).filter(found -> Math.max(found.age(), start.age()) < born);
        trips = slope.map(found ->
                        byInequality ? untilPassed(start, found.times(-1)) : untilHit(start, found, test.poly()))
                .orElse(null);
        return Optional.ofNullable(trips);
    }

    /** What the count adds to the test, at the header and in the body. */
    List<Fact> limit(Symbol counter, boolean inBody) {
        return trips == null || byInequality
                ? List.of()
                : List.of(Fact.atMost(Poly.of(counter).plus(inBody ? 1 : 0), trips));
    }

    /** Gives each changing slot its value at the start of an iteration. */
    void enter(State state, Symbol counter, Function<Slot, Value> unknown) {
        carried.forEach((slot, value) -> {
            Linear moving = linear.get(slot);
            Value start = value.start();
            if (moving != null) {
                Poly now = start.poly().plus(moving.step().times(Poly.of(counter)));
                Path.Index move = moving.move();
                Path path = move == null || start.path() == null
                        ? null
                        : start.path().step(move.index().times(Poly.of(counter)), move.rank(), move.unit());
                state.values.put(slot, new Value(start.type(), now, path));
                if (moving.exact() && walk.integers.wraps(start.type())) {
                    state.assuming(Fact.between(
                            Poly.of(Symbols.least(start.type())), now, Poly.of(Symbols.most(start.type()))));
                }
            } else if (stayInObject.contains(slot)) {
                state.values.put(
                        slot, Value.of(Type.POINTER, start.poly().plus(Poly.of(walk.symbols.fresh(Type.I64)))));
            } else {
                state.values.put(slot, unknown.apply(slot));
            }
        });
    }

    /** Turns the state at the failed test of a counted loop into that after all iterations. */
    void finish(State state) {
        Poly done = byInequality ? walk.integers.positivePart(requireNonNull(trips), before) : requireNonNull(trips);
        Function<Symbol, @Nullable Poly> values = at(done, slot -> isExact(slot) || isWideAndRising(slot));
        state.values.replaceAll((slot, value) -> {
            Poly last = value.poly().substitute(values);
            return last.equals(value.poly()) ? value : Value.of(value.type(), last);
        });
    }

    private void classify(Slot slot, Carried value, State latch) {
        Value next = latch.values.get(slot);
        Type type = value.start().type();
        if (next == null || next.type() != type || !(Symbols.isInteger(type) || type == Type.POINTER)) {
            return;
        }
        Poly step = next.poly().minus(Poly.of(value.now()));
        if (step.age() < born) {
            Path.Index move =
                    next.path() instanceof Path.Index index && index.base().equals(new Path.Pointee(value.now()))
                            ? index
                            : null;
            linear.put(slot, new Linear(step, walk.integers.isInRange(next, latch.facts), move));
        } else if (type == Type.POINTER && walk.symbols.base(next.poly()).equals(Optional.of(value.now()))) {
            stayInObject.add(slot);
        }
    }

    private @Nullable Poly untilPassed(Poly start, Poly closing) {
        if (!walk.integers.proves(before, Fact.atMost(Poly.ONE, closing))) {
            return null;
        }
        Poly count = walk.integers.floor(start.plus(closing), closing);
        if (!start.plus(closing).divide(closing).quotient().equals(count)) {
            count.symbol().ifPresent(symbol -> walk.names.divided(symbol, start.plus(closing), closing));
        }
        return count;
    }

    /** A narrow index that starts past its bound wraps around and comes to it later. */
    private @Nullable Poly untilHit(Poly start, Poly slope, Poly test) {
        if (!slope.isConstant() || slope.constant() == 0) {
            return null;
        }
        Poly distance = start.times(-Long.signum(slope.constant()));
        long stride = Math.abs(slope.constant());
        boolean mayWrap = carried.values().stream()
                .anyMatch(value -> test.mentions(value.now()::equals)
                        && walk.integers.wraps(value.start().type())
                        && Ranges.bits(value.start().type()) < Long.SIZE);
        boolean ahead = !mayWrap
                || (stride == 1
                        && test.terms().size() <= 2
                        && walk.integers.proves(before, Fact.atMost(Poly.ZERO, distance))
                        && isWithinType(test));
        return ahead ? walk.integers.floor(distance, Poly.of(stride)) : null;
    }

    /** Whether the bound that a narrow index is to hit is a value of its type. */
    private boolean isWithinType(Poly test) {
        return carried.values().stream()
                .filter(value -> test.mentions(value.now()::equals))
                .allMatch(value -> {
                    Poly bound = test.with(value.now(), Poly.ZERO)
                            .times(test.slope(value.now()).orElseThrow().times(-1));
                    return bound.age() < born
                            && walk.integers.isInRange(Value.of(value.start().type(), bound), before);
                });
    }

    private boolean isExact(Slot slot) {
        return requireNonNull(linear.get(slot)).exact();
    }

    private boolean isWideAndRising(Slot slot) {
        Poly step = requireNonNull(linear.get(slot)).step();
        return Ranges.bits(requireNonNull(carried.get(slot)).start().type()) == Long.SIZE
                && walk.integers.proves(before, Fact.atMost(Poly.ZERO, step));
    }

    /** The values of some of the linear unknowns after so many iterations. */
    private Function<Symbol, @Nullable Poly> at(Poly iterations, Predicate<Slot> wanted) {
        Map<Symbol, Poly> values = new HashMap<>();
        linear.forEach((slot, moving) -> {
            Carried value = requireNonNull(carried.get(slot));
            if (wanted.test(slot)) {
                values.put(value.now(), value.start().poly().plus(moving.step().times(iterations)));
            }
        });
        return values::get;
    }
}
