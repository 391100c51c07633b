package advise.profile;

/**
 * A call that ran and left traced code.
 *
 * @param name the function reached; for an unrecognized pointer or opaque code, the name in the model
 * @param modelled whether the library table's row for that name describes it, and its accesses were traced
 */
public record OutsideCall(Ref call, String name, boolean modelled) {}
