package advise.jvm;

import advise.jvm.boot.events.Events;
import advise.jvm.boot.events.Heap;
import advise.jvm.bytecode.Hierarchy;
import java.lang.instrument.Instrumentation;
import java.util.Arrays;
import java.util.Properties;

/** The agent's start and end. */
public final class Agent {
    private Agent() {}

    /** Called by {@link Premain}, on the thread that will run {@code main}. */
    public static void start(Properties stored, Instrumentation instrumentation) {
        Settings settings = Settings.of(stored);
        if (!Events.open(settings.library().toString())) {
            warn("this run is not traced, since the runtime cannot start");
            return;
        }
        Heap.countFieldsWith(Hierarchy::fieldsOf);
        var units = new Units();
        Thread traced = Thread.currentThread();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> end(traced, units), "advise"));
        instrumentation.addTransformer(new Transformer(settings, units));
    }

    /** The last events can be taken only from a thread that has ended, or waits for the JVM to. */
    private static void end(Thread traced, Units units) {
        boolean whole = !traced.isAlive()
                || Arrays.stream(traced.getStackTrace())
                        .anyMatch(frame -> frame.getClassName().equals("java.lang.Shutdown"));
        if (whole) {
            Events.flush();
        }
        Events.stop(whole ? "" : "the JVM was ended while the main thread ran");
        if (units.isEmpty()) {
            warn("no class was traced, so there is no profile");
        }
    }

    static void warn(String message) {
        System.err.println("advise: " + message);
    }
}
