package advise.findings;

import java.util.Set;

/**
 * A loop whose iterations run ahead in chunks, and run again when they turn out to have depended on earlier ones. That
 * is right for any loop; the gain says whether it pays.
 *
 * @param chunk the iterations in a chunk, to start with
 * @param rare code that ran no more often than this, and changes shared data, is left to the serial loop
 * @param temporaries the local variables that every iteration assigns before any read, and that are dead after the loop
 * @param reduced the names of the data that is only updated by a reduction
 */
public record Speculation(Gain gain, long chunk, long rare, Set<String> temporaries, Set<String> reduced) {
    /** How a plan names it. */
    public enum Kind {
        SPECULATIVE
    }
}
