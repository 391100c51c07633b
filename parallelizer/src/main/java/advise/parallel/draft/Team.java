package advise.parallel.draft;

/** Which directives stand before a loop. */
public enum Team {
    /** None: the loop stays on its thread. */
    NONE,
    /** OpenMP shares out its iterations. */
    SHARING,
    /** Each thread runs the loop, whose header finds it iterations. */
    WORKERS
}
