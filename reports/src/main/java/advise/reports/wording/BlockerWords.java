package advise.reports.wording;

import advise.findings.Blocker;
import advise.findings.Location;
import advise.library.JdkCalls;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** The sentence for a blocker, and the names of its two ends. */
public final class BlockerWords {
    private BlockerWords() {}

    public static String explain(Blocker blocker, Location loop) {
        String subject = blocker.subject();
        String from = Words.place(blocker.from(), loop);
        String to = Words.place(blocker.to(), loop);
        String later = blocker.distance() == 0 ? "" : ", " + Words.count(blocker.distance(), "iteration") + " later";
        return switch (blocker.kind()) {
            case RAW -> "%s is written at %s and read at %s%s (RAW)".formatted(subject, from, to, later);
            case WAR -> "%s is read at %s and overwritten at %s%s (WAR)".formatted(subject, from, to, later);
            case WAW ->
                "%s is written at %s and again at %s%s, and the order matters (WAW)"
                        .formatted(subject, from, to, later);
            case EARLY_EXIT ->
                subject.equals(Blocker.EXCEPTION)
                        ? "an exception left the loop early"
                        : "the %s at %s can leave the loop early".formatted(subject, from);
            case SIDE_ENTRY -> "a jump can enter the loop at " + from;
            case IO -> "%s at %s does I/O or calls the system, so the order of calls matters".formatted(subject, from);
            case HIDDEN_STATE ->
                "%s at %s keeps state inside the C library, so the order of calls matters".formatted(subject, from);
            case NO_RETURN ->
                subject.equals(JdkCalls.THROW)
                        ? "an exception left the code at " + from
                        : "%s at %s does not return in the ordinary way".formatted(subject, from);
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
            case OUT_OF_FOCUS -> "the loop lies outside the focus of the runs, so it was not analysed";
            case OPENMP -> "the loop is already under an OpenMP directive, so it is not traced";
            case ONE_ITERATION -> "it never ran two iterations in a row; train on a larger input";
            case THREAD_LOCAL ->
                "%s at %s is thread-local, so a task would see another instance".formatted(subject, from);
            case SHARED_NODE ->
                "each call may write %s at %s, in a node that is not below its own, so two may meet there, though none did in the runs"
                        .formatted(subject, from);
            case COPIES_DIFFER -> "the loop was compiled more than once, and its copies need different clauses";
        };
    }

    /** What happens at each place of the blocker, the earlier first. Most kinds have one place. */
    public static List<String> ends(Blocker blocker) {
        return switch (blocker.kind()) {
            case RAW -> List.of("written", "then read");
            case WAR -> List.of("read", "then overwritten");
            case WAW -> List.of("written", "then written again");
            case IO, HIDDEN_STATE, NO_RETURN, UNKNOWN_CALL -> List.of("called");
            case EARLY_EXIT -> List.of("leaves");
            case SIDE_ENTRY -> List.of("enters");
            case NOT_COUNTED, RAN_UNTRACED, OUT_OF_FOCUS, OPENMP, ONE_ITERATION, COPIES_DIFFER -> List.of();
            default -> List.of("used");
        };
    }

    /** The first blocker of each subject, so that many on one array do not hide the others. */
    public static <T> List<T> onePerSubject(List<T> items, Function<T, Blocker> blocker) {
        Set<String> subjects = new HashSet<>();
        return items.stream()
                .filter(item -> blocker.apply(item).subject().isEmpty()
                        || subjects.add(blocker.apply(item).subject()))
                .toList();
    }
}
