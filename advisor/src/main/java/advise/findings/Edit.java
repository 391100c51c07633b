package advise.findings;

import java.util.List;

/**
 * A change that the source needs before a directive is right.
 *
 * @param subject the data concerned
 * @param roles what the change has to achieve for it, in place of clauses
 */
public record Edit(Kind kind, String subject, List<VariableRole> roles) {
    public static Edit of(Kind kind, String subject) {
        return new Edit(kind, subject, List.of());
    }

    /** Why the source will not do as it is. */
    public enum Kind {
        /** OpenMP does not take the loop in this form. The subject is what counts its iterations. */
        LOOP_FORM,
        /** OpenMP would overflow the type of the index as it counts the iterations. */
        WIDE_RANGE,
        IN_MACRO,
        INDEX_READ_AFTER,
        /** The first value of the index depends on a variable that a clause names. */
        START_USES_CLAUSE,
        STEP_HAS_NO_NAME,
        /** A reduction with {@code &&} or {@code ||} leaves 0 or 1, also in data that the loop did not update. */
        TRUTH_VALUE,
        /** A variable with static storage that a callee uses. */
        USED_IN_CALLEE,
        BEHIND_POINTER,
        PART_OF_OBJECT,
        /** A copy would not fit on a thread's stack. */
        TOO_LARGE,
        THREAD_LOCAL,
        /** Java only: a variable that the loop assigns, which a lambda cannot. */
        IN_LAMBDA,
        /** Java only: an object, an array or a field that the iterations share. */
        OWN_COPY
    }
}
