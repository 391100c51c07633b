package advise.reports;

import advise.findings.Blocker;
import advise.findings.Caveat;
import advise.findings.Edit;
import advise.findings.Location;
import advise.findings.VariableRole;
import java.util.Locale;
import java.util.stream.Collectors;

/** The sentences that explain findings. Text and JSON share them. */
final class Words {
    private Words() {}

    /** A constant's name as reports spell it, such as {@code not-run}. */
    static String of(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    static String place(Location location) {
        return location.file() + ":" + location.line();
    }

    static String count(long number, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
    }

    /** A place in the same file as the loop goes by its line alone. */
    private static String place(Location location, Location loop) {
        return location.file().equals(loop.file()) ? "line " + location.line() : place(location);
    }

    static String explain(Blocker blocker, Location loop) {
        String subject = blocker.subject();
        String from = place(blocker.from(), loop);
        String to = place(blocker.to(), loop);
        String later = count(blocker.distance(), "iteration") + " later";
        return switch (blocker.kind()) {
            case RAW -> "%s is written at %s and read at %s, %s (RAW)".formatted(subject, from, to, later);
            case WAR -> "%s is read at %s and overwritten at %s, %s (WAR)".formatted(subject, from, to, later);
            case WAW -> "%s is written at %s and again at %s, %s, and the order matters (WAW)".formatted(subject, from, to, later);
            case EARLY_EXIT -> "the %s at %s can leave the loop early".formatted(subject, from);
            case SIDE_ENTRY -> "a jump can enter the loop at " + from;
            case IO -> "%s at %s does I/O or calls the system, so the order of calls matters".formatted(subject, from);
            case HIDDEN_STATE -> "%s at %s keeps state inside the C library, so the order of calls matters".formatted(subject, from);
            case NO_RETURN -> "%s at %s does not return in the ordinary way".formatted(subject, from);
            case NOT_COUNTED -> "the number of iterations is not known when the loop starts: its test does not compare a counter of fixed step with a fixed bound";
            case ERRNO -> "errno at %s may hold what a call in the loop left there, and each thread has its own".formatted(from);
            case STACK_ALLOCATION -> "the stack memory allocated at %s is used after the loop".formatted(from);
            case UNKNOWN_CALL -> "%s at %s is neither traced nor modelled, so its effects are unknown".formatted(subject, from);
            case UNSEEN_READS -> "each thread would need its own %s, but %s may read it after the loop"
                    .formatted(subject, blocker.from().equals(blocker.to()) ? "code that no run traced" : "the untraced call at " + to);
            case OTHER_THREADS -> "%s at %s is volatile or atomic, and the program's other threads are not traced".formatted(subject, from);
            case RAN_UNTRACED -> "the loop ran untraced: on another thread, in a signal handler or after tracing had stopped";
            case OPENMP -> "the loop is already under an OpenMP directive, so it is not traced";
            case ONE_ITERATION -> "it never ran two iterations in a row; train on a larger input";
            case COPIES_DIFFER -> "the loop was compiled more than once, and its copies need different clauses";
        };
    }

    static String explain(Edit edit) {
        String subject = edit.subject();
        return switch (edit.kind()) {
            case LOOP_FORM -> ("OpenMP does not take the loop as it is written. Work out the number of iterations first, write"
                    + " `for (long k = 0; k < count; k++)`, and compute %s from k in a variable of the body").formatted(subject);
            case IN_MACRO -> "a macro writes this loop. Write it out, or put the directive into the macro with _Pragma";
            case INDEX_READ_AFTER -> "%s is read after the loop. Assign it its final value there".formatted(subject);
            case START_USES_CLAUSE -> "the loop starts from %s, which a clause names. Copy the start into a new variable first".formatted(subject);
            case STEP_HAS_NO_NAME -> "%s moves by a fixed step. Put that step in a variable and add linear(%s:step)".formatted(subject, subject);
            case USED_IN_CALLEE -> "no clause reaches %s where it is used. Pass it as an argument or make it threadprivate, and %s".formatted(subject, aim(edit));
            case BEHIND_POINTER -> "%s is reached through a pointer, which a clause does not follow. %s".formatted(subject, sentence(aim(edit)));
            case PART_OF_OBJECT -> "a clause takes only a whole variable, not %s. Through a new local, %s".formatted(subject, aim(edit));
            case TOO_LARGE -> "a copy of %s may overflow a thread's stack. With malloc, %s".formatted(subject, aim(edit));
            case THREAD_LOCAL -> "%s is thread-local, so other threads would not see this thread's. Go through an ordinary variable%s"
                    .formatted(subject, edit.roles().isEmpty() ? "" : ", and " + aim(edit));
        };
    }

    private static String aim(Edit edit) {
        return edit.roles().stream().map(Words::aim).collect(Collectors.joining("; "));
    }

    private static String aim(VariableRole role) {
        return switch (role.role()) {
            case PRIVATE -> "give each thread its own copy";
            case FIRSTPRIVATE -> "give each thread its own copy, filled from the original";
            case LASTPRIVATE -> "copy the last iteration's values back from its thread's own copy";
            case LINEAR -> "compute it from the number of the iteration, and set its final value after the loop";
            case REDUCTION -> "let each thread accumulate into its own copy, then combine the copies with " + role.operator().orElseThrow().symbol();
            case SHARED -> "share it";
        };
    }

    static String explain(Caveat caveat) {
        String subject = caveat.subject();
        return switch (caveat.kind()) {
            case ROUNDING -> "the reduction reorders floating-point arithmetic, so %s may round differently".formatted(subject);
            case UNORDERED_VALUES -> "%s may differ if the values include NaN, or zeros of both signs".formatted(subject);
            case SHORT_CIRCUIT -> "the reduction on %s evaluates operands that the sequential loop skips".formatted(subject);
            case ASSIGNMENT_NOT_RUN -> "the assignment to %s never ran; an input that reaches it makes the loop sequential".formatted(subject);
            case CALL_NOT_RUN -> "the call of %s never ran; an input that reaches it may need the iterations in order".formatted(subject);
            case VOLATILE -> "%s is volatile or atomic, and the order of its accesses will change".formatted(subject);
        };
    }

    static String sentence(String text) {
        return text.substring(0, 1).toUpperCase(Locale.ROOT) + text.substring(1);
    }
}
