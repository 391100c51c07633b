package advise.analysis.dependence;

import advise.analysis.algebra.Symbol;
import advise.analysis.effects.Code;
import advise.analysis.effects.Spot;
import advise.analysis.effects.Touch;
import advise.analysis.symbolic.Reference;
import advise.profile.Ref;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Liveness of memory: whether any path from some blocks on may read what some objects hold there. */
public final class LaterUses {
    /**
     * What a search found.
     *
     * @param read one that may see the values; empty if they are dead
     * @param premises the macros whose values that rests on
     */
    public record Outcome(Optional<Spot> read, List<Symbol.Macro> premises) {}

    private final Whole whole;
    private final Map<List<Object>, Outcome> exposures = new HashMap<>();

    public LaterUses(Whole whole) {
        this.whole = whole;
    }

    /** The data is that of a touch; whether the touch writes is of no account. */
    public Outcome from(Code code, Collection<Integer> blocks, Touch data) {
        return new ReadSearch(whole, this, data).from(code, blocks);
    }

    /** Whether an iteration of a loop, or a call of a function, may read the data before it has written it. */
    Outcome exposure(Ref region, Touch data, Spot otherwise) {
        return exposures.computeIfAbsent(
                List.of(region, data),
                key -> Optional.of(region)
                        .filter(wanted -> whole.hasTimeLeft())
                        .flatMap(whole::dependences)
                        .map(found -> new Outcome(
                                found.trace().references().stream()
                                        .filter(access -> !access.writes()
                                                && access.touch().meets(data)
                                                && found.exposed(access).meets(data.objects()))
                                        .map(Reference::spot)
                                        .findFirst(),
                                found.prover().premises()))
                        .orElseGet(() -> new Outcome(Optional.of(otherwise), List.of())));
    }
}
