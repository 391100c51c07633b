package advise.findings;

/** How threads must hold some data. The names are OpenMP's. */
public enum Role {
    PRIVATE,
    FIRSTPRIVATE,
    LASTPRIVATE,
    LINEAR,
    REDUCTION,
    SHARED,
    /** Besides any other role: only the runs say that it carries no dependence. */
    SPECULATIVE
}
