package advise.jvm.boot.jdk;

import advise.jvm.boot.events.Cells;
import advise.jvm.boot.events.Heap;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;

/** The object that a modelled call has returned or constructed, and what the call's row says of it. */
record Returned(Invocation call, Object result) {

    void apply() {
        Routine routine = call.routine;
        Row.Verb verb = routine.after.length == 0 ? Row.Verb.KEEP : routine.after[0].verb();
        if (verb == Row.Verb.SEARCH) {
            call.search(routine.after[0], (Integer) result);
        }
        Nature nature = Nature.of(result.getClass());
        if (nature == Nature.VALUE) {
            return;
        }
        // The parts of a TreeSet are TreeSets too.
        boolean dependent = nature == Nature.DEPENDENT || nature == Nature.STREAM || result instanceof TreeSet;
        if (verb == Row.Verb.FILL) {
            call.apply(Routine.whole(Row.Verb.UPDATE, Row.RECEIVER), result, routine.sites[Row.RECEIVER]);
        } else if (verb == Row.Verb.EXPOSE) {
            expose();
        } else if (verb == Row.Verb.ENTRY) {
            if (dependent && result instanceof Map.Entry) {
                sources().ifPresent(this::linkEntry);
            }
        } else if (dependent && verb != Row.Verb.KEEP) {
            boolean moves = verb == Row.Verb.CURSOR && !CallPoint.servesForEach(routine.plan);
            sources().ifPresent(sources -> State.link(cells(), moves ? State.Role.CURSOR : State.Role.VIEW, sources));
        } else if (routine.constructs) {
            cells();
        }
    }

    private Cells cells() {
        return Heap.madeBy(result, call.routine.plan.call());
    }

    /** An entry that a list holds belongs to some other object. */
    private void linkEntry(List<State> sources) {
        State root = sources.size() == 1 ? sources.get(0) : null;
        while (root != null && root.sources().size() == 1) {
            root = root.sources().get(0);
        }
        if (root != null && root.cells().get() instanceof Map) {
            State.link(cells(), State.Role.VIEW, List.of(root));
        }
    }

    /** Nothing if one of them is unknown. */
    private Optional<List<State>> sources() {
        List<State> sources = new ArrayList<>(1);
        for (Row.Effect effect : call.routine.after) {
            Object source = call.operand(effect.operand());
            Nature nature = source == null ? Nature.VALUE : Nature.of(source.getClass());
            if (source != null && nature != Nature.VALUE) {
                int site = call.routine.sites[effect.operand()];
                State state = site == 0 ? null : State.of(source, nature, site);
                if (state == null) {
                    call.unknown();
                    return Optional.empty();
                }
                sources.add(state);
            }
        }
        return Optional.of(sources);
    }

    /** The array that a buffer keeps its bytes in has become the program's too. */
    private void expose() {
        int site = call.routine.sites[Row.RECEIVER];
        Object receiver = call.operand(Row.RECEIVER);
        State buffer = receiver == null ? null : call.stateOf(receiver, site);
        State elements = call.stateOf(result, site);
        while (buffer != null && !buffer.sources().isEmpty()) {
            buffer = buffer.sources().get(0);
        }
        if (buffer != null && elements != null && buffer.role() == State.Role.CURSOR) {
            buffer.sources().add(elements);
        }
    }
}
