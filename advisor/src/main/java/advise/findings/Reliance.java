package advise.findings;

import advise.model.Annotation;
import advise.profile.Data;
import java.util.Optional;
import java.util.Set;

/**
 * An annotation that a loop's advice rests on.
 *
 * @param location of the annotation
 * @param subject for KILL and SCRATCH their expression; else the
 *     function. All calls of COMMUTATIVE functions must hold one and the same lock.
 * @param construction for KILL and SCRATCH, how to make one more of the data, if that is known
 * @param workspace for SCRATCH, the objects that the runs found to belong to the instance
 */
public record Reliance(
        Annotation.Kind kind,
        Location location,
        String subject,
        Optional<Construction> construction,
        Set<Data> workspace) {
    /**
     * A copy is made by calling the constructor as it was called before.
     *
     * @param call the one call of it that made the data
     */
    public record Construction(String constructor, String destructor, Location call) {}
}
