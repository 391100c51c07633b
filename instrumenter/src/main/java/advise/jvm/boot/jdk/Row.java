package advise.jvm.boot.jdk;

import java.util.List;

/**
 * What one method of the JDK does.
 *
 * @param named a bit for each operand that an effect names; the other arguments are {@linkplain Verb#USE used}
 */
public record Row(List<Effect> effects, long named) {
    /** Operands are numbered from the receiver, so the first argument is 1. */
    public static final int RECEIVER = 0;

    /** For an operand, all arguments; for the end of a range, that there is no range. */
    static final int ALL = -1;

    /** The header of the table says what each does. */
    public enum Verb {
        KEEP,
        READ,
        DEEP,
        NESTED,
        COMPONENTS,
        COPY,
        LOOKUP,
        USE,
        ADVANCE,
        PULL,
        UPDATE,
        INSERT,
        ADMIT,
        SORT,
        OVERWRITE,
        TRUNCATE,
        TRANSFER,
        RECEIVE,
        IO,
        HIDDEN,
        VIEW,
        CURSOR,
        ENTRY,
        EXPOSE,
        FILL,
        SEARCH;

        boolean concernsResult() {
            return compareTo(VIEW) >= 0;
        }
    }

    /**
     * One thing that a call does to an operand.
     *
     * @param from for a range of an array, the operand that gives its start
     * @param until the operand that gives its end, or its length if it is {@code counted}
     */
    record Effect(Verb verb, int operand, int from, int until, boolean counted) {}

    public boolean has(Verb verb) {
        return effects.stream().anyMatch(effect -> effect.verb() == verb);
    }

    public boolean mayDoIo() {
        return has(Verb.IO) || has(Verb.TRANSFER) || has(Verb.RECEIVE);
    }

    /** Whether it changes nothing, unless an argument is of a kind that any use changes. */
    public boolean isQuery() {
        return effects.stream().allMatch(effect -> effect.verb().compareTo(Verb.USE) <= 0);
    }

    public boolean onlyKeeps() {
        return effects.stream().allMatch(effect -> effect.verb() == Verb.KEEP);
    }

    /** Whether it does no more than store the operand, or hand it on. */
    public boolean keeps(int operand) {
        return names(operand)
                && effects.stream()
                        .noneMatch(effect ->
                                effect.verb() != Verb.KEEP && (effect.operand() == operand || effect.operand() == ALL));
    }

    boolean names(int operand) {
        return (named >> Math.min(operand, Long.SIZE - 1) & 1) != 0;
    }
}
