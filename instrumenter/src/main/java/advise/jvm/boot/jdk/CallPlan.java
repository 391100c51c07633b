package advise.jvm.boot.jdk;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A call in traced code that may reach the JDK, by the runtime's numbers.
 *
 * @param fixed the class whose row applies whatever the receiver is, as for a static method; null for a virtual call
 * @param direct the call that enters a method of the program's
 * @param other the call that stands for unknown code, and for what the JDK calls back
 * @param sites for the receiver and each argument its read site, which its write site follows, or 0
 * @param mayDoIo whether the model has {@code call} as I/O
 */
public record CallPlan(
        Signature signature,
        @Nullable Class<?> fixed,
        int call,
        int direct,
        int other,
        List<Integer> sites,
        boolean mayDoIo,
        Destination destination) {
    /** Where the result goes, if that is an iterator which nothing else can use. */
    public enum Destination {
        /** To a loop that the model takes as counted. */
        FOR_EACH,
        /** Straight to the caller. */
        CALLER,
        ANYWHERE
    }
}
