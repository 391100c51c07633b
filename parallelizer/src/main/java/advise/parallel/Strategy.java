package advise.parallel;

/** One way to rewrite a region for threads. */
public interface Strategy {
    /** Whether the candidate is of the strategy's kind. The first strategy that takes it and does not decline has it. */
    boolean takes(Candidate candidate);

    /** Throws {@link Declined} if the result would not be right, or the source cannot be rewritten */
    Change rewrite(Candidate candidate, Context context);
}
