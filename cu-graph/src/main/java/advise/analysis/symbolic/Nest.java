package advise.analysis.symbolic;

import advise.analysis.algebra.Fact;
import advise.analysis.algebra.Poly;
import advise.analysis.algebra.Symbol;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One walk through a loop, for an iteration whose number is the counter. */
public final class Nest {
    private final @Nullable Nest outer;
    private final int born;
    private final Symbol counter;
    private final @Nullable Poly trips;
    private final Chain<Fact> before;
    private List<Section.Bytes> sections = List.of();
    private List<Section.Whole> kills = List.of();

    Nest(@Nullable Nest outer, int born, Symbol counter, @Nullable Poly trips, Chain<Fact> before) {
        this.outer = outer;
        this.born = born;
        this.counter = counter;
        this.trips = trips;
        this.before = before;
    }

    /** The loop around it, unless that is the region of the trace. */
    public @Nullable Nest outer() {
        return outer;
    }

    public Symbol counter() {
        return counter;
    }

    /** The number of iterations, or less than one if there are none. */
    public Optional<Poly> trips() {
        return Optional.ofNullable(trips);
    }

    /** What holds when it is entered. */
    public List<Fact> facts() {
        return before.items();
    }

    /** Whether a symbol may differ from one iteration to the next. */
    public boolean varies(Symbol symbol) {
        return symbol.age() >= born;
    }

    /** What every complete iteration writes, at addresses that depend on nothing but counters. */
    public List<Section.Bytes> sections() {
        return sections;
    }

    /** What a KILL in every complete iteration names. */
    public List<Section.Whole> kills() {
        return kills;
    }

    void completes(List<Section> written) {
        kills = written.stream()
                .flatMap(section ->
                        section instanceof Section.Whole whole && whole.killed() ? Stream.of(whole) : Stream.empty())
                .toList();
        sections = written.stream()
                .flatMap(section -> section instanceof Section.Bytes bytes ? Stream.of(bytes) : Stream.empty())
                .filter(bytes -> !bytes.dependsOn(symbol -> varies(symbol) && !symbol.equals(counter)))
                .distinct()
                .toList();
    }
}
