package advise.findings;

import java.util.List;

/**
 * How one annotation fared against the runs.
 *
 * @param message a sentence that starts with the annotation
 * @param notes the accesses that contradict it
 */
public record AnnotationCheck(Location location, Outcome outcome, String message, List<Note> notes) {
    /** The worst first. */
    public enum Outcome {
        /** A run contradicts it. */
        REFUTED,
        /** It is misplaced or malformed. */
        IGNORED,
        /** A run contradicts it, unless untraced code made up for that. */
        DOUBTFUL,
        NOT_EXERCISED,
        /** It is trusted, and no run can test it. */
        UNTESTABLE,
        /** Some tests were left out. */
        PARTLY_HELD,
        HELD;

        public boolean isFault() {
            return this == REFUTED || this == IGNORED;
        }

        public boolean isTrusted() {
            return compareTo(DOUBTFUL) > 0;
        }
    }

    /** A place, and what happened there. */
    public record Note(Location location, String message) {}
}
