package advise.jvm.boot.jdk;

import static java.util.Objects.requireNonNull;

import advise.jvm.boot.events.Accesses;
import advise.jvm.boot.events.Cells;
import advise.jvm.boot.events.Events;
import advise.jvm.boot.events.Heap;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One call of a modelled method: turns the effects of its row into accesses to the objects at hand. */
final class Invocation {
    private static final int GENERATOR = Accesses.cellOf("the JDK's random numbers");

    final Routine routine;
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

    @Nullable
    Object operand(int index) {
        return index == Row.RECEIVER ? receiver : operands == null ? null : operands[index];
    }

    void apply(Row.Effect effect, Object object, int site) {
        switch (effect.verb()) {
            case DEEP, NESTED, USE -> {
                boolean asArray = effect.operand() != Row.RECEIVER
                        && routine.plan
                                .signature()
                                .parameters()
                                .get(effect.operand() - 1)
                                .startsWith("[");
                if (asArray || !object.getClass().isArray()) {
                    new Inspection(this, effect.verb(), site).look(object, 0);
                }
            }
            case COMPONENTS -> new Inspection(this, effect.verb(), site).lookAtComponents(object);
            case COPY -> copy(object, site);
            case LOOKUP, INSERT -> {
                Object probe = operand(effect.operand() + (effect.from() == Row.ALL ? 1 : 3));
                if (probe != null && Keys.hasState(probe)) {
                    Keys.lookUp(this, object, site, probe, effect.verb() == Row.Verb.INSERT);
                }
            }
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
    @Nullable
    State stateOf(Object object, int site) {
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
            state.overwrite(site);
        } else {
            if (verb == Row.Verb.ADMIT) {
                state.roots().forEach(root -> root.keys().outdate());
            }
            touch(
                    state,
                    switch (verb) {
                        case READ, ADVANCE -> verb;
                        case RECEIVE, PULL -> Row.Verb.ADVANCE;
                        default -> Row.Verb.UPDATE;
                    },
                    site);
        }
    }

    void touch(State state, Row.Verb verb, int site) {
        if (!state.touch(verb, site)) {
            unknown();
        }
    }

    private void accessElements(Row.Effect effect, Cells cells, int site) {
        boolean whole = effect.from() == Row.ALL;
        long from = whole || effect.from() == Row.RECEIVER ? 0 : number(effect.from());
        long until = whole ? cells.count() : number(effect.until()) + (effect.counted() ? from : 0);
        if (effect.verb() != Row.Verb.OVERWRITE) {
            cells.read(site, from, until);
        }
        if (effect.verb() != Row.Verb.READ) {
            cells.write(site + 1, from, until);
        }
        if (effect.verb() == Row.Verb.SORT && cells.get() instanceof Object[] sorted) {
            int start = (int) Math.max(0, Math.min(from, sorted.length));
            int end = (int) Math.max(start, Math.min(until, sorted.length));
            new Inspection(this, Row.Verb.DEEP, site).lookAtAll(Arrays.copyOfRange(sorted, start, end), 0);
        }
        long count = Math.max(0, Math.min(until, cells.count()) - from);
        int passes = Long.SIZE - Long.numberOfLeadingZeros(count);
        Events.spend(routine.plan.call(), effect.verb() == Row.Verb.SORT ? 8 * count * passes : count / 4);
    }

    /** The result of a binary search tells which way it went at each element. */
    void search(Row.Effect effect, int result) {
        Object array = requireNonNull(operand(effect.operand()));
        int site = routine.sites[effect.operand()];
        Cells cells = Heap.of(array, site);
        boolean whole = effect.from() == Row.ALL;
        int low = whole ? 0 : number(effect.from());
        int high = (whole ? cells.count() : number(effect.until())) - 1;
        int place = result < 0 ? -result - 1 : result;
        while (low <= high) {
            int middle = (low + high) >>> 1;
            cells.read(site, middle, middle + 1L);
            if (middle == result) {
                return;
            } else if (middle < place) {
                low = middle + 1;
            } else {
                high = middle - 1;
            }
        }
    }

    private int number(int index) {
        return operand(index) instanceof Integer value ? value : -1;
    }

    private void copy(Object object, int site) {
        Cells cells = Heap.of(object, site);
        cells.read(site, 0, cells.count());
        if (!object.getClass().isArray()) {
            new Inspection(this, Row.Verb.DEEP, site).look(object, 0);
        }
    }

    private void leaveProcess() {
        Events.outside(routine.plan.mayDoIo() ? routine.plan.call() : routine.plan.other());
    }

    void unknown() {
        Events.outside(routine.plan.other());
    }
}
