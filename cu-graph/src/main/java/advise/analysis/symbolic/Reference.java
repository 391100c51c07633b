package advise.analysis.symbolic;

import advise.analysis.algebra.Poly;
import advise.analysis.algebra.Symbol;
import advise.analysis.effects.Spot;
import advise.analysis.effects.Touch;
import java.util.Optional;

/**
 * An access in a trace.
 *
 * @param number its position among the trace's accesses
 * @param place absent if nothing is known of its address
 */
public record Reference(int number, Touch touch, Spot spot, Optional<Bytes> place, Moment moment) {
    /**
     * Where it goes.
     *
     * @param base the pointer or variable whose object the address is in
     * @param named the address in terms of the names before the loop, where {@code address} is in the oldest terms known
     */
    public record Bytes(Symbol base, Poly address, Poly size, Poly named, Optional<Path> path) {}

    public boolean writes() {
        return touch.write();
    }

    public Optional<Symbol> base() {
        return place.map(Bytes::base);
    }
}
