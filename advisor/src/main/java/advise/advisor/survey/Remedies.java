package advise.advisor.survey;

import static java.util.Map.entry;

import advise.findings.Blocker;
import advise.findings.NextStep;
import advise.findings.NextStep.Kind;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The usual way around each kind of blocker. */
final class Remedies {
    /** The library's functions that keep state, and their twins that are handed it. */
    private static final Map<String, String> REENTRANT = Map.ofEntries(
            entry("rand", "rand_r"),
            entry("random", "nrand48"),
            entry("drand48", "erand48"),
            entry("lrand48", "nrand48"),
            entry("mrand48", "jrand48"),
            entry("strtok", "strtok_r"),
            entry("gmtime", "gmtime_r"),
            entry("localtime", "localtime_r"),
            entry("ctime", "ctime_r"),
            entry("asctime", "asctime_r"),
            entry("lgamma", "lgamma_r"),
            entry("lgammaf", "lgammaf_r"),
            entry("lgammal", "lgammal_r"));

    /** With more variables carried than this, the other blockers are beside the point. */
    private static final int MOST_CARRIED = 3;

    private Remedies() {}

    /** A subject goes by its first blocker, so a true dependence outranks the false ones on its data. */
    static List<NextStep> of(List<Blocker> blockers) {
        Set<Object> done = new HashSet<>();
        Map<Object, NextStep> steps = new LinkedHashMap<>();
        blockers.stream()
                .filter(blocker -> done.add(blocker.subject().isEmpty() ? blocker.kind() : blocker.subject()))
                .flatMap(blocker -> remedy(blocker).stream())
                .forEachOrdered(step -> steps.merge(
                        step.kind() == Kind.USE_REENTRANT ? step.subject() : step.kind(), step, Remedies::together));
        NextStep carried = steps.get(Kind.BREAK_RECURRENCE);
        if (carried != null && carried.names().size() > MOST_CARRIED) {
            return List.of(carried);
        }
        // In a walk, the one variable that is carried is what a list of the items would replace.
        if (carried != null && steps.containsKey(Kind.COUNT_FIRST)) {
            steps.remove(carried.names().size() == 1 ? Kind.BREAK_RECURRENCE : Kind.COUNT_FIRST);
        }
        return List.copyOf(steps.values());
    }

    private static NextStep together(NextStep first, NextStep other) {
        return new NextStep(
                first.kind(),
                first.subject(),
                first.place(),
                Stream.concat(first.names().stream(), other.names().stream()).toList());
    }

    private static Optional<NextStep> remedy(Blocker blocker) {
        String subject = blocker.subject();
        String twin = REENTRANT.get(subject);
        if (blocker.kind() == Blocker.Kind.HIDDEN_STATE && twin != null) {
            return Optional.of(new NextStep(Kind.USE_REENTRANT, subject, blocker.from(), List.of(twin)));
        }
        return kind(blocker.kind())
                .map(kind ->
                        new NextStep(kind, subject, blocker.from(), subject.isEmpty() ? List.of() : List.of(subject)));
    }

    private static Optional<Kind> kind(Blocker.Kind blocker) {
        return switch (blocker) {
            case RAW -> Optional.of(Kind.BREAK_RECURRENCE);
            case WAR -> Optional.of(Kind.READ_FROM_COPY);
            case WAW -> Optional.of(Kind.PRIVATIZE);
            case IO, HIDDEN_STATE -> Optional.of(Kind.MOVE_CALL);
            case EARLY_EXIT, NO_RETURN -> Optional.of(Kind.REMOVE_EXIT);
            case NOT_COUNTED -> Optional.of(Kind.COUNT_FIRST);
            case UNKNOWN_CALL -> Optional.of(Kind.TRACE_CALLEE);
            case UNSEEN_READS, RAN_UNTRACED, OTHER_THREADS, OPENMP -> Optional.of(Kind.TRACE_ALL);
            case OUT_OF_FOCUS -> Optional.of(Kind.FOCUS_HERE);
            case ONE_ITERATION -> Optional.of(Kind.TRAIN_LOOP);
            default -> Optional.empty();
        };
    }
}
