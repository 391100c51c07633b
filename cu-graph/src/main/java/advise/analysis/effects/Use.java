package advise.analysis.effects;

import advise.model.Unit;
import java.util.List;
import java.util.Optional;

/**
 * An access that untraced code makes for a call.
 *
 * @param argument the one that points into the same object, or {@link Unit#NONE}
 * @param extent present if the access starts where the argument points
 */
public record Use(Touch touch, Spot spot, int argument, Optional<Extent> extent) {
    /** How many bytes it takes. */
    public sealed interface Extent {}

    /** Exactly a constant times some of the arguments. */
    public record Exactly(long factor, List<Integer> arguments) implements Extent {}

    /** Any number. */
    public record Onwards() implements Extent {}

    /** A string, which ends within the array that the argument names. */
    public record Text() implements Extent {}

    /** All of the object, which a write leaves nothing of. */
    public record Whole() implements Extent {}
}
