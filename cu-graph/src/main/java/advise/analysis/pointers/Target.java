package advise.analysis.pointers;

import advise.library.LibraryFunction;
import advise.model.Contract;
import advise.profile.Ref;

/** What a call may reach. */
public sealed interface Target {
    record Defined(Ref function) implements Target {}

    record Modelled(LibraryFunction row) implements Target {}

    /** Untraced code of which the program promises something. */
    record Contracted(Contract contract) implements Target {}

    /** Untraced code. Unless it is the system's, it may name whatever the program exports. */
    record Unknown(boolean system) implements Target {}
}
