package advise.jvm.boot.jdk;

import advise.jvm.boot.events.Accesses;
import advise.jvm.boot.events.Cells;
import advise.jvm.boot.events.Events;
import advise.jvm.boot.events.Heap;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One call of a modelled method: turns the effects of its row into accesses to the objects at hand. */
final class Invocation {
    /** Containers that are nested deeper, or hold themselves, are unknown. */
    private static final int DEEPEST = 6;

    private static final int GENERATOR = Accesses.cellOf("the JDK's random numbers");

    private final Routine routine;
    private final @Nullable Object receiver;
    private final Object @Nullable [] operands;

    Invocation(Routine routine, @Nullable Object receiver, Object @Nullable [] operands) {
        this.routine = routine;
        this.receiver = receiver;
        this.operands = operands;
    }

    /** Returns itself if it has to see the result. */
    @Nullable
    Invocation start() {
        for (Row.Effect effect : routine.before) {
            Object object = operand(effect.operand());
            int site = routine.sites[effect.operand()];
            if (effect.verb() == Row.Verb.IO) {
                leaveProcess();
            } else if (effect.verb() == Row.Verb.HIDDEN && site != 0) {
                Accesses.updateHidden(GENERATOR, site);
            } else if (effect.verb() == Row.Verb.HIDDEN) {
                unknown();
            } else if (object != null) {
                apply(effect, object, site);
            }
        }
        return routine.after.length > 0 || routine.constructs ? this : null;
    }

    private @Nullable Object operand(int index) {
        return index == Row.RECEIVER ? receiver : operands == null ? null : operands[index];
    }

    private void apply(Row.Effect effect, Object object, int site) {
        switch (effect.verb()) {
            case DEEP, NESTED, USE -> {
                boolean asArray = effect.operand() != Row.RECEIVER
                        && routine.plan
                                .signature()
                                .parameters()
                                .get(effect.operand() - 1)
                                .startsWith("[");
                if (asArray || !object.getClass().isArray()) {
                    look(effect.verb(), object, site, 0);
                }
            }
            case COPY -> copy(object, site);
            default -> {
                State state = stateOf(object, site);
                if (state != null && state.role() == State.Role.ELEMENTS) {
                    accessElements(effect, state.cells(), site);
                } else if (state != null) {
                    access(effect.verb(), state, site);
                }
            }
        }
    }

    /** Null if there is nothing to trace, or if what there is has been reported as I/O or as unknown. */
    private @Nullable State stateOf(Object object, int site) {
        Nature nature = Nature.of(object.getClass());
        if (nature == Nature.VALUE) {
            return null;
        }
        State state = site == 0 ? null : State.of(object, nature, site);
        if (state == null) {
            unknown();
        } else if (state.role() == State.Role.DEVICE) {
            leaveProcess();
            return null;
        }
        return state;
    }

    private void access(Row.Verb verb, State state, int site) {
        boolean empties = verb == Row.Verb.OVERWRITE || (verb == Row.Verb.TRUNCATE && number(1) == 0);
        if (empties && state.role() == State.Role.OWNER) {
            state.cells().write(site + 1, 0, 1);
        } else {
            touch(
                    state,
                    switch (verb) {
                        case READ, ADVANCE -> verb;
                        case RECEIVE -> Row.Verb.ADVANCE;
                        default -> Row.Verb.UPDATE;
                    },
                    site);
        }
    }

    private void touch(State state, Row.Verb verb, int site) {
        if (!state.touch(verb, site)) {
            unknown();
        }
    }

    private void accessElements(Row.Effect effect, Cells cells, int site) {
        boolean whole = effect.from() == Row.ALL;
        long from = whole ? 0 : number(effect.from());
        long until = whole ? cells.count() : number(effect.until()) + (effect.counted() ? from : 0);
        if (effect.verb() != Row.Verb.OVERWRITE) {
            cells.read(site, from, until);
        }
        if (effect.verb() != Row.Verb.READ) {
            cells.write(site + 1, from, until);
        }
        long count = Math.max(0, Math.min(until, cells.count()) - from);
        int passes = Long.SIZE - Long.numberOfLeadingZeros(count);
        Events.spend(routine.plan.call(), effect.verb() == Row.Verb.SORT ? 8 * count * passes : count / 4);
    }

    private int number(int index) {
        return operand(index) instanceof Integer value ? value : -1;
    }

    private void copy(Object object, int site) {
        Cells cells = Heap.of(object, site);
        cells.read(site, 0, cells.count());
        if (!object.getClass().isArray()) {
            look(Row.Verb.DEEP, object, site, 0);
        }
    }

    /** Reads an object and all that the JDK may reach from it, as {@code equals} and {@code toString} do. */
    private void look(Row.Verb verb, Object object, int site, int depth) {
        if (object instanceof Optional<?> optional) {
            lookAtAll(verb, optional.stream().toArray(), site, depth);
            return;
        }
        State state = stateOf(object, site);
        if (state != null) {
            boolean consumed = verb == Row.Verb.USE && state.role() == State.Role.CURSOR;
            touch(state, consumed ? Row.Verb.UPDATE : Row.Verb.READ, site);
            if (state.sources().isEmpty()) {
                lookInside(verb, object, site, depth);
            } else {
                state.roots()
                        .flatMap(root -> Stream.ofNullable(root.cells().get()))
                        .forEach(root -> lookInside(verb, root, site, depth));
            }
        }
    }

    private void lookInside(Row.Verb verb, Object container, int site, int depth) {
        Optional<Object[]> contents = Contents.of(container);
        if (contents.isEmpty() || depth > DEEPEST) {
            unknown();
        } else {
            lookAtAll(verb, contents.get(), site, depth);
        }
    }

    private void lookAtAll(Row.Verb verb, @Nullable Object[] elements, int site, int depth) {
        Class<?> plain = String.class;
        for (Object element : elements) {
            if (element == null || element.getClass() == plain) {
                continue;
            }
            if (Nature.of(element.getClass()) == Nature.VALUE && !(element instanceof Optional)) {
                plain = element.getClass();
            } else if (verb == Row.Verb.NESTED || !element.getClass().isArray()) {
                look(verb, element, site, depth + 1);
            }
        }
    }

    void finish(Object result) {
        Nature nature = Nature.of(result.getClass());
        if (nature == Nature.VALUE) {
            return;
        }
        Row.Verb verb = routine.after.length == 0 ? Row.Verb.KEEP : routine.after[0].verb();
        // The parts of a TreeSet are TreeSets too.
        boolean dependent = nature == Nature.DEPENDENT || nature == Nature.STREAM || result instanceof TreeSet;
        if (verb == Row.Verb.FILL) {
            apply(new Row.Effect(Row.Verb.UPDATE, 0, Row.ALL, Row.ALL, false), result, routine.sites[Row.RECEIVER]);
        } else if (verb == Row.Verb.EXPOSE) {
            expose(result);
        } else if (dependent && verb != Row.Verb.KEEP && (verb != Row.Verb.ENTRY || result instanceof Map.Entry)) {
            sources().ifPresent(sources -> link(result, verb, sources));
        } else if (routine.constructs) {
            Heap.madeBy(result, routine.plan.call());
        }
    }

    private void link(Object result, Row.Verb verb, List<State> sources) {
        boolean moves = verb == Row.Verb.CURSOR && !routine.plan.forEach();
        State.link(
                Heap.madeBy(result, routine.plan.call()),
                moves ? State.Role.CURSOR : State.Role.VIEW,
                verb == Row.Verb.ENTRY ? sources.stream().flatMap(State::roots).toList() : sources);
    }

    /** Nothing if one of them is unknown. */
    private Optional<List<State>> sources() {
        List<State> sources = new ArrayList<>(1);
        for (Row.Effect effect : routine.after) {
            Object source = operand(effect.operand());
            Nature nature = source == null ? Nature.VALUE : Nature.of(source.getClass());
            if (source != null && nature != Nature.VALUE) {
                int site = routine.sites[effect.operand()];
                State state = site == 0 ? null : State.of(source, nature, site);
                if (state == null) {
                    unknown();
                    return Optional.empty();
                }
                sources.add(state);
            }
        }
        return Optional.of(sources);
    }

    /** The array that a buffer keeps its bytes in has become the program's too. */
    private void expose(Object array) {
        int site = routine.sites[Row.RECEIVER];
        State buffer = receiver == null ? null : stateOf(receiver, site);
        State elements = stateOf(array, site);
        while (buffer != null && !buffer.sources().isEmpty()) {
            buffer = buffer.sources().get(0);
        }
        if (buffer != null && elements != null && buffer.role() == State.Role.CURSOR) {
            buffer.sources().add(elements);
        }
    }

    private void leaveProcess() {
        Events.outside(routine.plan.mayDoIo() ? routine.plan.call() : routine.plan.other());
    }

    private void unknown() {
        Events.outside(routine.plan.other());
    }
}
