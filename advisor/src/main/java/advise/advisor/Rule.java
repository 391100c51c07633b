package advise.advisor;

/** One aspect of whether a loop is parallel. */
interface Rule {
    void apply(ObservedLoop loop, Notes notes);
}
