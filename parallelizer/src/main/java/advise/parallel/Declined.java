package advise.parallel;

import java.util.Objects;

/** Why a strategy leaves a region alone. The message is a phrase such as "a macro writes the loop". */
public final class Declined extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final String unlock;

    public Declined(String reason) {
        this(reason, "");
    }

    /** With a sentence on what the user can do about it */
    public Declined(String reason, String unlock) {
        super(reason, null, false, false);
        this.unlock = unlock;
    }

    LeftAlone about(Candidate candidate) {
        return new LeftAlone(candidate, Objects.toString(getMessage()), unlock);
    }
}
