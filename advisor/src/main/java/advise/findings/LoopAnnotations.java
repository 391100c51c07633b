package advise.findings;

import java.util.List;
import java.util.stream.Stream;

/**
 * A loop's annotations: those that it has, and those that it could use.
 *
 * @param reliances the trusted annotations that its verdict, or the code for it, rests on
 * @param suggestions the KILLs first
 * @param uncovered where there are suggestions, the lines of the loop and of its callees that no run reached
 */
public record LoopAnnotations(
        List<Reliance> reliances,
        List<CriticalDependence> criticalDependences,
        List<Suggestion> suggestions,
        List<Location> uncovered) {
    public static final LoopAnnotations NONE = new LoopAnnotations(List.of(), List.of(), List.of(), List.of());

    public static LoopAnnotations relyingOn(List<Reliance> reliances) {
        return new LoopAnnotations(reliances, List.of(), List.of(), List.of());
    }

    public LoopAnnotations plus(LoopAnnotations other) {
        return new LoopAnnotations(
                union(reliances, other.reliances),
                union(criticalDependences, other.criticalDependences),
                union(suggestions, other.suggestions),
                union(uncovered, other.uncovered));
    }

    private static <T> List<T> union(List<T> one, List<T> other) {
        return Stream.concat(one.stream(), other.stream()).distinct().toList();
    }
}
