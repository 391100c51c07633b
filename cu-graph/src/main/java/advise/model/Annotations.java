package advise.model;

import java.util.Collections;
import java.util.List;
import java.util.SortedMap;

/**
 * The annotations of one unit.
 *
 * @param statements each KILL and SCRATCH by its call: the model has it as a call of the pure library function
 *     {@link #STATEMENT}, with the pointer as its argument
 * @param contracts by the name of the function
 * @param loans for each call that was compiled under a contract, its pointer arguments
 */
public record Annotations(
        SortedMap<Integer, Annotation> statements,
        SortedMap<String, Contract> contracts,
        SortedMap<Integer, List<Loan>> loans,
        List<Misuse> misuses) {
    public static final String STATEMENT = "__advise_statement";

    public static final Annotations NONE = new Annotations(
            Collections.emptySortedMap(), Collections.emptySortedMap(), Collections.emptySortedMap(), List.of());

    /** An annotation that is ignored, since it is malformed or misplaced. */
    public record Misuse(Place place, String message) {}
}
