package advise.analysis.symbolic;

import advise.analysis.effects.Touch;
import advise.analysis.pointers.StoreSet;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The writes of a walk, in its order. Two loads from one address find one value if no write between them may reach it. */
final class Writes {
    /** Writes that happen as one: a store, or all that a call or a loop may change. */
    record Batch(StoreSet objects, List<Touch> touches) {
        static Batch of(Stream<Touch> accesses) {
            List<Touch> writes = accesses.filter(Touch::write).toList();
            return new Batch(StoreSet.union(writes.stream().map(Touch::objects)), writes);
        }

        boolean meets(Touch access) {
            return objects.meets(access.objects()) && touches.stream().anyMatch(access::meets);
        }
    }

    private record Event(int time, Batch batch) {}

    private final Symbols symbols;
    private final List<Event> events = new ArrayList<>();
    private StoreSet written = StoreSet.EMPTY;

    Writes(Symbols symbols) {
        this.symbols = symbols;
    }

    void add(Batch batch, State state) {
        if (!batch.objects().isEmpty()) {
            events.add(new Event(symbols.tick(), batch));
            written = written.plus(batch.objects());
            state.forget(batch::meets);
        }
    }

    int count() {
        return events.size();
    }

    /** The time of the last write that may reach what an access touches, or 0. */
    int last(Touch access) {
        for (int i = written.meets(access.objects()) ? events.size() - 1 : -1; i >= 0; i--) {
            if (events.get(i).batch().meets(access)) {
                return events.get(i).time();
            }
        }
        return 0;
    }
}
