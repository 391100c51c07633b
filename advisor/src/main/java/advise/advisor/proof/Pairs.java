package advise.advisor.proof;

import advise.analysis.effects.Touch;
import advise.analysis.symbolic.Moment;
import advise.analysis.symbolic.Reference;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Goes through the pairs of accesses that may conflict: a write, and any access to the same part of an object. */
final class Pairs {
    private Pairs() {}

    /** Leaves out the pairs of names that are doubted already, and stops once the attempt is over. */
    static void forEach(Attempt attempt, List<Reference> accesses, BiConsumer<Reference, Reference> test) {
        Map<Touch, List<Reference>> groups = groups(attempt, accesses);
        between(attempt, groups, groups, test);
    }

    /** The same for the pairs whose accesses are on different sides. */
    static void across(
            Attempt attempt,
            List<Reference> accesses,
            Function<Moment, Object> side,
            BiConsumer<Reference, Reference> test) {
        List<Map<Touch, List<Reference>>> sides = accesses.stream()
                .collect(Collectors.groupingBy(
                        access -> side.apply(access.moment()), LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(members -> groups(attempt, members))
                .toList();
        for (int one = 0; one < sides.size(); one++) {
            for (int other = 0; other < sides.size(); other++) {
                if (one != other) {
                    between(attempt, sides.get(one), sides.get(other), test);
                }
            }
        }
    }

    private static Map<Touch, List<Reference>> groups(Attempt attempt, List<Reference> accesses) {
        return accesses.stream()
                .filter(access -> !attempt.isRuledOut(access.moment()))
                .collect(Collectors.groupingBy(Reference::touch, LinkedHashMap::new, Collectors.toList()));
    }

    private static void between(
            Attempt attempt,
            Map<Touch, List<Reference>> writing,
            Map<Touch, List<Reference>> all,
            BiConsumer<Reference, Reference> test) {
        writing.forEach((written, writes) -> {
            if (written.write()) {
                all.forEach((touched, others) -> {
                    if (!attempt.isOver() && written.meets(touched)) {
                        among(attempt, writes, others, test);
                    }
                });
            }
        });
    }

    private static void among(
            Attempt attempt, List<Reference> writes, List<Reference> others, BiConsumer<Reference, Reference> test) {
        for (Reference write : writes) {
            for (Reference other : others) {
                if (!attempt.allowsPair()) {
                    return;
                }
                if ((!other.writes() || write.number() <= other.number()) && !attempt.doubts(write, other)) {
                    test.accept(write, other);
                }
            }
        }
    }
}
