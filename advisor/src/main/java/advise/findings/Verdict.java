package advise.findings;

/** The structure of a loop, as the runs showed it. Of the loops that ran, each constant is worse than the last. */
public enum Verdict {
    NOT_RUN,
    DOALL,
    REDUCTION,
    PIPELINE,
    DOACROSS,
    UNDECIDED,
    SEQUENTIAL;

    /** Whether it says that iterations can overlap, which is what evidence is about. */
    public boolean offersThreads() {
        return this == DOALL || this == REDUCTION || this == PIPELINE || this == DOACROSS;
    }
}
