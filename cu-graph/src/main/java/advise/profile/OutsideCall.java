package advise.profile;

import advise.library.Library;
import advise.library.LibraryFunction;
import java.util.Optional;

/**
 * A call that ran and left traced code.
 *
 * @param name the function reached; for an unrecognized pointer or opaque code, the name in the model
 * @param modelled whether the library table's row for that name describes it, and its accesses were traced
 * @param contract the row that the function's trusted annotations amount to, if the table has none
 */
public record OutsideCall(Ref call, String name, boolean modelled, Optional<LibraryFunction> contract) {
    public OutsideCall(Ref call, String name, boolean modelled) {
        this(call, name, modelled, Optional.empty());
    }

    /** What the call does, unless that is unknown. */
    public Optional<LibraryFunction> model() {
        return modelled ? Library.find(name) : contract;
    }

    public boolean isUnknown() {
        return !modelled && contract.isEmpty();
    }
}
