package advise.parallel.draft;

/**
 * The places for new text around a loop.
 *
 * <pre>
 * if (GUARD) {                                    with the loop as it was under "else"
 *     PRELUDE
 *     if (it iterates at all) {                   where BEFORE or SETUP need that
 *         BEFORE
 *         #pragma omp parallel REGION_CLAUSE if(CONDITION)
 *         {
 *             SETUP
 *             #pragma omp for LOOP_CLAUSE
 *             HEADER { FIRST body LAST }
 *             if (this thread ran the last iteration) COPY_BACK
 *             TEARDOWN
 *         }
 *         AFTER
 *     }
 *     EPILOGUE
 * }
 * </pre>
 */
public enum Slot {
    GUARD,
    /** Assertions for the compiler, which need no block. */
    CHECK,
    PRELUDE,

    /** The test for whether there is an iteration. */
    ENTRY,
    /** Any text here asks for that test. */
    NEEDS_ENTRY,
    BEFORE,
    REGION_CLAUSE,
    CONDITION,
    SETUP,
    LOOP_CLAUSE,
    HEADER,
    FIRST,
    LAST,
    /** For {@link Team#WORKERS}, right after the loop. These lines have to place COPY_BACK. */
    LEAVE,
    /** For the thread that ran the last iteration, once all have ended. */
    COPY_BACK,
    TEARDOWN,
    AFTER,
    EPILOGUE,
    /** A sentence for the user. */
    NOTE
}
