package advise.findings;

import advise.model.Annotation;
import java.util.Optional;

/**
 * An annotation that a loop's advice rests on.
 *
 * @param location of the annotation
 * @param subject for KILL and SCRATCH their expression; else the
 *     function. All calls of COMMUTATIVE functions must hold one and the same lock.
 * @param construction for KILL and SCRATCH, how to make one more of the data, if that is known
 */
public record Reliance(Annotation.Kind kind, Location location, String subject, Optional<Construction> construction) {
    /**
     * A copy is made by calling the constructor as it was called before.
     *
     * @param call the one call of it that made the data
     */
    public record Construction(String constructor, String destructor, Location call) {}
}
