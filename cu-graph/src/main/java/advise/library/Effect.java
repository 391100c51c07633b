package advise.library;

import java.util.List;
import java.util.OptionalInt;

/** One thing that a library call does. A null address, or a length of zero or less, is no event. */
public sealed interface Effect {
    /** Whether the event, and the evaluation of its operands, comes after the call and not before it. */
    default boolean after() {
        return false;
    }

    record Read(Operand address, Operand length, boolean after) implements Effect {}

    record Write(Operand address, Operand length, boolean after) implements Effect {}

    /** A new heap object. */
    record Allocate(Operand address, Operand length, boolean after) implements Effect {}

    /** A new object in the caller's frame, as from {@code alloca}. */
    record AllocateOnStack(Operand address, Operand length, boolean after) implements Effect {}

    record Free(Operand address, boolean after) implements Effect {}

    /** {@code realloc}: {@code from} may be null, and {@code to} is null when it failed or only freed. */
    record Move(Operand from, Operand to, Operand length) implements Effect {
        @Override
        public boolean after() {
            return true;
        }
    }

    /**
     * The variadic arguments are used as a {@code printf} format says. The format's own bytes have their own read.
     *
     * @param format the index of the format argument
     * @param list the index of the {@code va_list} argument that stands for the variadic ones, as in {@code vprintf}
     */
    record Print(int format, OptionalInt list) implements Effect {}

    /** As {@link Print}, for a {@code scanf} format; the call's result says how many arguments were assigned. */
    record Scan(int format, OptionalInt list) implements Effect {
        @Override
        public boolean after() {
            return true;
        }
    }

    /**
     * Changes state hidden in the library. Functions that share state share its name.
     *
     * @param isSetting whether code that does not name the state depends on it too, as {@code printf} on the locale
     */
    record State(String name, boolean isSetting) implements Effect {}

    /** Calls the function that the argument with this index points to, and so does whatever that does. */
    record Callback(int function) implements Effect {}

    /**
     * Tells the runtime of an annotation. No row of the table has this.
     *
     * @param operands the hook's arguments after the call, in C; {@code @0@} is the call's first argument, {@code @result@} its result and {@code @site 3@} a site of the unit
     */
    record Hook(String name, List<String> operands, boolean after) implements Effect {}

    /** The estimated cycles of the call in the plain program. */
    record Cost(Operand cycles, boolean after) implements Effect {
        /** The cycles of any call; empty if they depend on the arguments. */
        public OptionalInt fixed() {
            String text = cycles.text().strip();
            return text.matches("\\d+") ? OptionalInt.of(Integer.parseInt(text)) : OptionalInt.empty();
        }
    }

    /** The effects without operands. */
    enum Flag implements Effect {
        /** Uses a stream, a clock or the operating system, so the order of calls matters. */
        IO,
        NORETURN,
        /** May return a second time. */
        SETJMP,
        LONGJMP,
        /** Sends a signal, perhaps from a one-shot handler that has left the default action behind. */
        RAISES,
        /** Takes the arguments of {@code mmap}, and may give bytes of a file a second address. */
        MAPS,
        /** Ends or replaces the process without running {@code atexit} handlers. */
        LEAVE,
        /** Reads or changes signal dispositions. */
        SIGNAL,
        /** Starts a thread. */
        THREADS,
        /** Goes on with another stack. */
        SWITCH
    }
}
