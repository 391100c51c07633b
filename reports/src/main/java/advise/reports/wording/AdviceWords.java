package advise.reports.wording;

import advise.findings.Caveat;
import advise.findings.Edit;
import advise.findings.Role;
import advise.findings.VariableRole;
import java.util.stream.Collectors;

/** The sentences for the edits and caveats of a parallel loop. */
public final class AdviceWords {
    private AdviceWords() {}

    /** Leaves out the subject, so that one sentence can serve several. */
    public static String explain(Edit edit) {
        return switch (edit.kind()) {
            case LOOP_FORM ->
                "OpenMP does not take the loop as it is written. Work out the number of iterations first, write `for (long k = 0; k < count; k++)`, and compute this from k, in a variable of the body";
            case WIDE_RANGE ->
                "OpenMP counts the iterations in the type of the index, which this range may overflow. Count them in a wider one";
            case IN_MACRO -> "a macro writes the loop. Write it out, or put the directive into the macro with _Pragma";
            case INDEX_READ_AFTER -> "the index is read after the loop. Assign it its final value there";
            case START_USES_CLAUSE ->
                "a clause names it, and the loop starts from it. Copy the start into a new variable first";
            case STEP_HAS_NO_NAME ->
                "it moves by a fixed step. Put that step into a variable and add the clause linear(name:step)";
            case TRUTH_VALUE ->
                "the reduction turns every other value into 1, even where the loop updates nothing. Make sure that it holds only 0 or 1";
            case USED_IN_CALLEE ->
                "a clause does not reach into called functions. With an argument or threadprivate, " + aim(edit);
            case BEHIND_POINTER -> "a clause does not follow pointers. By hand, " + aim(edit);
            case PART_OF_OBJECT -> "a clause takes only a whole variable. With a new local one, " + aim(edit);
            case TOO_LARGE -> "a copy may overflow a thread's stack. With malloc, " + aim(edit);
            case THREAD_LOCAL ->
                "other threads have their own instance of thread-local data. Go through an ordinary variable"
                        + (edit.roles().isEmpty() ? "" : ", and " + aim(edit));
            case IN_LAMBDA ->
                edit.roles().get(0).role() == Role.PRIVATE
                        ? "a lambda cannot assign it. Declare it inside"
                        : "a lambda cannot assign it. With a variable of the lambda's own, " + aim(edit);
            case OWN_COPY ->
                (edit.roles().get(0).role() == Role.REDUCTION ? "with `collect`, " : "with a `ThreadLocal`, ")
                        + aim(edit);
        };
    }

    private static String aim(Edit edit) {
        return edit.roles().stream().map(AdviceWords::aim).collect(Collectors.joining("; "));
    }

    private static String aim(VariableRole role) {
        return switch (role.role()) {
            case PRIVATE -> "give each thread its own copy";
            case FIRSTPRIVATE -> "give each thread its own copy, filled from the original";
            case LASTPRIVATE -> "copy the last iteration's values back from its thread's own copy";
            case LINEAR -> "compute it from the number of the iteration, and set its final value after the loop";
            case REDUCTION ->
                "let each thread accumulate into its own copy, then combine the copies with "
                        + role.operator().orElseThrow().symbol();
            case SHARED, SPECULATIVE -> "share it";
        };
    }

    /** Leaves out the subject, likewise. */
    public static String explain(Caveat caveat) {
        return switch (caveat.kind()) {
            case ROUNDING -> "the reduction reorders floating-point arithmetic, so the result may round differently";
            case UNORDERED_VALUES -> "the result may differ if the values include NaN, or zeros of both signs";
            case SHORT_CIRCUIT -> "the reduction evaluates operands that the sequential loop skips";
            case ASSIGNMENT_NOT_RUN -> "the assignment never ran; an input that reaches it makes the loop sequential";
            case CALL_NOT_RUN -> "the call never ran; an input that reaches it may need the iterations in order";
            case VOLATILE -> "the order of volatile or atomic accesses will change";
        };
    }
}
