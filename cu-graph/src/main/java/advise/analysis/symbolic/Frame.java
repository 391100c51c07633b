package advise.analysis.symbolic;

import advise.analysis.effects.Code;
import advise.model.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One call of a function during a walk. */
final class Frame {
    /** A way out of the function. */
    record Return(State state, @Nullable Value value) {}

    final Code code;
    final @Nullable Frame caller;
    /** Also tells the frames apart. */
    final int born;

    final List<Return> returns = new ArrayList<>();
    /** By parameter, for those in memory. */
    final Map<Integer, Value> arguments = new HashMap<>();
    /** When each of its loops was last entered, by region. */
    final Map<Integer, Integer> entries = new HashMap<>();

    Frame(Code code, @Nullable Frame caller, int born) {
        this.code = code;
        this.caller = caller;
        this.born = born;
    }

    Slot slot(int variable) {
        return new Slot.Local(born, variable);
    }

    Variable variable(int index) {
        return code.unit().variables().get(index);
    }

    boolean isRoot() {
        return caller == null;
    }

    /** This frame and those of its callers. */
    Stream<Frame> stack() {
        return Stream.iterate(this, Objects::nonNull, frame -> frame.caller);
    }
}
