package advise.analysis.symbolic;

import advise.analysis.algebra.Fact;
import advise.analysis.algebra.Poly;
import advise.analysis.effects.Touch;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What is known on one path. A slot without a value may hold anything. */
final class State {
    Map<Slot, Value> values = new LinkedHashMap<>();
    Chain<Fact> facts = new Chain<>();
    Chain<Section> written = new Chain<>();
    /** The counts of iterations that must be positive for an instance to get here; null if it depends on more. */
    @Nullable
    Chain<Poly> entered;

    State copy() {
        var copy = new State();
        copy.become(this);
        copy.values = new LinkedHashMap<>(values);
        return copy;
    }

    void become(State other) {
        values = other.values;
        facts = other.facts;
        written = other.written;
        entered = other.entered;
    }

    State assuming(List<Fact> more) {
        facts = facts.withAll(more);
        return this;
    }

    void forget(Predicate<Touch> overwritten) {
        values.keySet().removeIf(slot -> slot instanceof Slot.Cell cell && overwritten.test(cell.touch()));
    }
}
