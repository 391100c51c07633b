package advise.profile;

import java.util.Optional;

/**
 * Something that a run saw of a KILL, a SCRATCH, or a call under a contract.
 *
 * @param loop for {@link Kind#REACHED}, a loop in whose extent it happened; there is also one entry without
 * @param write the site that wrote the bytes concerned, if traced code did
 * @param read the site that read them
 */
public record Observation(
        Kind kind, Ref call, int argument, Data data, Optional<Ref> loop, Optional<Ref> write, Optional<Ref> read) {
    /** In the order of the run file. */
    public enum Kind {
        /** The pointer led into this object. */
        REACHED,
        /** A pointer within that object, or a chain of them, led into this one. */
        REACHED_FURTHER,
        /** The annotation was put to the test. */
        TESTED,
        /** A test was left out, since it would have taken too long. */
        SKIPPED,
        /** A value from before the annotation was read. */
        READ,
        /** The call changed memory that it may only read. */
        CHANGED,
        /** The call left bytes as they were that it must overwrite. */
        KEPT,
        /** The result pointed into another object than the argument. */
        RESULT_ELSEWHERE,
        /** The result was not new. */
        RESULT_OLD
    }
}
