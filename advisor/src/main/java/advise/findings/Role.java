package advise.findings;

/** How threads must hold some data. The names are OpenMP's. */
public enum Role {
    PRIVATE,
    FIRSTPRIVATE,
    LASTPRIVATE,
    LINEAR,
    REDUCTION,
    SHARED
}
