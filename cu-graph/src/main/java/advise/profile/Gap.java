package advise.profile;

/** A way in which a run that entered a region saw less than all that matters to it. */
public enum Gap {
    /** The region also ran untraced: on another thread, in a signal handler, or after tracing had stopped. */
    RAN_UNTRACED,
    /** The run ended or stopped tracing early, or was focused, so later reads went unseen. */
    PARTIAL_RUN,
    /** No run saw all its instances, since it lay outside their focus. It may well have run. */
    OUT_OF_FOCUS,
    /** The process had other threads, whose accesses went unseen. */
    THREADS,
    /** The program's {@code main} is not traced, so the reads of the outermost caller went unseen. */
    UNTRACED_MAIN
}
