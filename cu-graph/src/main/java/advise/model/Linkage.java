package advise.model;

import java.util.List;

/**
 * What the code of a unit's traced functions does not say about its variables and functions.
 *
 * @param initials the addresses that static variables hold when the program starts
 * @param defined the external variables that are defined here
 * @param system the functions without a model that it uses and that the system declares
 * @param exposed the variables and functions that its untraced code may name, or that the loader calls
 * @param aliases the variables that are another name for some variable
 */
public record Linkage(
        List<Initial> initials, List<String> defined, List<String> system, List<String> exposed, List<String> aliases) {
    public static final Linkage NONE = new Linkage(List.of(), List.of(), List.of(), List.of(), List.of());

    /** The initializer of a variable holds these addresses, somewhere. */
    public record Initial(int variable, List<Expr> addresses) {}
}
