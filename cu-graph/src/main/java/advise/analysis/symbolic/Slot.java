package advise.analysis.symbolic;

import advise.analysis.algebra.Poly;
import advise.analysis.effects.Touch;
import advise.model.Type;

/** A place whose value the walk may know. */
sealed interface Slot {
    /** A variable outside memory, in one call of its function. */
    record Local(int frame, int variable) implements Slot {}

    /** An integer or a pointer in memory. */
    record Cell(Poly address, Type type, Touch touch) implements Slot {}
}
