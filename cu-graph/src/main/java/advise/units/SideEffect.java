package advise.units;

import advise.model.Place;

/**
 * Something that code does and that no memory dependence shows.
 *
 * @param channel effects with the same channel must keep their order
 * @param name of the function or the variable
 */
public record SideEffect(Kind kind, String channel, String name, int unit, Place place) {
    static final String INPUT = "input";
    static final String OUTPUT = "output";
    /** Asks a stream for errors, and so belongs with the call before it. */
    static final String STATUS = "status";

    public boolean isOutput() {
        return channel.equals(OUTPUT);
    }

    public boolean usesStream() {
        return channel.equals(INPUT) || isOutput();
    }

    /** Whether no other code may run beside it. */
    public boolean isBarrier() {
        return kind == Kind.UNKNOWN || kind == Kind.THREAD_LOCAL || kind == Kind.SETTING;
    }

    /** How far the effect reaches. */
    public enum Kind {
        /** A stream, the system, or volatile data. */
        IO,
        HIDDEN_STATE,
        /** State of the library on which any other code may depend. */
        SETTING,
        /** The program ended here in some run, or may jump away. */
        NO_RETURN,
        /** Anything may happen: the code was not traced. */
        UNKNOWN,
        /** Another thread would see other data. */
        THREAD_LOCAL
    }
}
