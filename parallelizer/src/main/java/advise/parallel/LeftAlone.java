package advise.parallel;

/**
 * A region that stays as it is.
 *
 * @param unlock what the user can do about it; may be empty
 */
public record LeftAlone(Candidate candidate, String reason, String unlock) {}
