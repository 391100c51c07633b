package advise.findings;

import java.util.List;
import java.util.stream.Stream;

/**
 * A loop's annotations: those that it has, and those that it could use.
 *
 * @param reliances the trusted annotations that its verdict, or the code for it, rests on
 * @param suggestions the KILLs first
 */
public record LoopAnnotations(
        List<Reliance> reliances, List<CriticalDependence> criticalDependences, List<Suggestion> suggestions) {
    public static final LoopAnnotations NONE = new LoopAnnotations(List.of(), List.of(), List.of());

    /** For a loop that was compiled twice. */
    public LoopAnnotations plus(LoopAnnotations other) {
        return new LoopAnnotations(
                union(reliances, other.reliances),
                union(criticalDependences, other.criticalDependences),
                union(suggestions, other.suggestions));
    }

    private static <T> List<T> union(List<T> one, List<T> other) {
        return Stream.concat(one.stream(), other.stream()).distinct().toList();
    }
}
