package advise.analysis.symbolic;

import advise.analysis.algebra.Poly;
import advise.analysis.algebra.Symbol;
import advise.analysis.pointers.Members;
import advise.analysis.pointers.StoreSet;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Memory that holds nothing from before: the walk has surely written it, or an annotation says that it is dead. */
public sealed interface Section {
    /** The bytes at an address, for each value of the counters of some finished loops, outermost first. */
    record Bytes(Symbol base, Poly address, Poly size, List<Span> spans) implements Section {
        /** Whether some of the symbols, other than its own counters, decide which bytes they are. */
        public boolean dependsOn(Predicate<Symbol> symbols) {
            Predicate<Symbol> free = symbols.and(
                    symbol -> spans.stream().noneMatch(span -> span.counter().equals(symbol)));
            return address.mentions(free)
                    || size.mentions(free)
                    || spans.stream().anyMatch(span -> span.count().mentions(free));
        }

        public Bytes over(Symbol counter, Poly count) {
            return new Bytes(
                    base,
                    address,
                    size,
                    Stream.concat(Stream.of(new Span(counter, count)), spans.stream())
                            .toList());
        }
    }

    /** A counter takes the values from 0 up to but without the count. */
    record Span(Symbol counter, Poly count) {}

    /**
     * All of an object, or of one member of it.
     *
     * @param objects those that it may be
     * @param each whether every object that these stand for is meant
     * @param killed whether a KILL says so, and no write
     */
    record Whole(@Nullable Symbol base, StoreSet objects, Members members, boolean each, boolean killed)
            implements Section {}
}
