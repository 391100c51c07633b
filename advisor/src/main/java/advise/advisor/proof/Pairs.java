package advise.advisor.proof;

import advise.analysis.effects.Touch;
import advise.analysis.symbolic.Reference;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;

/** Goes through the pairs of accesses that may conflict: a write, and any access to the same part of an object. */
final class Pairs {
    private Pairs() {}

    /** Leaves out the pairs of names that are doubted already, and stops once the attempt is over. */
    static void forEach(Attempt attempt, List<Reference> accesses, BiConsumer<Reference, Reference> test) {
        Map<Touch, List<Reference>> groups = accesses.stream()
                .filter(access -> !attempt.isRuledOut(access.moment()))
                .collect(Collectors.groupingBy(Reference::touch, LinkedHashMap::new, Collectors.toList()));
        groups.forEach((written, writes) -> {
            if (written.write()) {
                groups.forEach((touched, others) -> {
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
                if (attempt.isOver()) {
                    return;
                }
                if ((!other.writes() || write.number() <= other.number()) && !attempt.doubts(write, other)) {
                    test.accept(write, other);
                }
            }
        }
    }
}
