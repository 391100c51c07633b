package advise.reports;

import advise.findings.Blocker;
import advise.findings.Caveat;
import advise.findings.Edit;
import advise.findings.Location;
import advise.findings.Span;
import advise.findings.VariableRole;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** The sentences that explain findings. Text and JSON share them. */
final class Words {
    private static final int MOST_NAMES = 12;

    private Words() {}

    /** A constant's name as reports spell it, such as {@code not-run}. */
    static String of(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    static String place(Location location) {
        return location.file() + ":" + location.line();
    }

    static String count(long number, String noun) {
        return number == 1 ? "1 " + noun : String.format(Locale.ROOT, "%,d %ss", number, noun);
    }

    /** A place in the same file as the loop goes by its line alone. */
    static String place(Location location, Location loop) {
        return location.file().equals(loop.file()) ? "line " + location.line() : place(location);
    }

    static String names(List<String> names) {
        return names.stream().limit(MOST_NAMES).collect(Collectors.joining(", "))
                + (names.size() > MOST_NAMES
                        ? " and " + (names.size() - MOST_NAMES) + " more that --format json lists"
                        : "");
    }

    static String span(Span span, Location near) {
        String lines = span.endLine() == span.start().line()
                ? place(span.start(), near)
                : place(span.start(), near).replaceFirst("^line ", "lines ") + "-" + span.endLine();
        return span.call().isEmpty() ? lines : span.call() + " at " + lines;
    }

    static String explain(Blocker blocker, Location loop) {
        String subject = blocker.subject();
        String from = place(blocker.from(), loop);
        String to = place(blocker.to(), loop);
        String later = blocker.distance() == 0 ? "" : ", " + count(blocker.distance(), "iteration") + " later";
        return switch (blocker.kind()) {
            case RAW -> "%s is written at %s and read at %s%s (RAW)".formatted(subject, from, to, later);
            case WAR -> "%s is read at %s and overwritten at %s%s (WAR)".formatted(subject, from, to, later);
            case WAW ->
                "%s is written at %s and again at %s%s, and the order matters (WAW)"
                        .formatted(subject, from, to, later);
            case EARLY_EXIT -> "the %s at %s can leave the loop early".formatted(subject, from);
            case SIDE_ENTRY -> "a jump can enter the loop at " + from;
            case IO -> "%s at %s does I/O or calls the system, so the order of calls matters".formatted(subject, from);
            case HIDDEN_STATE ->
                "%s at %s keeps state inside the C library, so the order of calls matters".formatted(subject, from);
            case NO_RETURN -> "%s at %s does not return in the ordinary way".formatted(subject, from);
            case NOT_COUNTED ->
                "the number of iterations is not known when the loop starts: its test does not compare a counter of fixed step with a fixed bound";
            case ERRNO ->
                "errno at %s may hold what a call in the loop left there, and each thread has its own".formatted(from);
            case STACK_ALLOCATION -> "the stack memory allocated at %s is used after the loop".formatted(from);
            case UNKNOWN_CALL ->
                "%s at %s is neither traced nor modelled, so its effects are unknown".formatted(subject, from);
            case UNSEEN_READS ->
                "each thread would need its own %s, but %s may read it after the loop"
                        .formatted(
                                subject,
                                blocker.from().equals(blocker.to())
                                        ? "code that no run traced"
                                        : "the untraced call at " + to);
            case OTHER_THREADS ->
                "%s at %s is volatile or atomic, and the program's other threads are not traced"
                        .formatted(subject, from);
            case RAN_UNTRACED ->
                "the loop ran untraced: on another thread, in a signal handler or after tracing had stopped";
            case OPENMP -> "the loop is already under an OpenMP directive, so it is not traced";
            case ONE_ITERATION -> "it never ran two iterations in a row; train on a larger input";
            case THREAD_LOCAL ->
                "%s at %s is thread-local, so a task would see another instance".formatted(subject, from);
            case COPIES_DIFFER -> "the loop was compiled more than once, and its copies need different clauses";
        };
    }

    /** Leaves out the subject, so that one sentence can serve several. */
    static String explain(Edit edit) {
        return switch (edit.kind()) {
            case LOOP_FORM ->
                "OpenMP does not take the loop as it is written. Work out the number of iterations first, write `for (long k = 0; k < count; k++)`, and compute this from k, in a variable of the body";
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
            case REDUCTION ->
                "let each thread accumulate into its own copy, then combine the copies with "
                        + role.operator().orElseThrow().symbol();
            case SHARED, SPECULATIVE -> "share it";
        };
    }

    /** Leaves out the subject, likewise. */
    static String explain(Caveat caveat) {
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
